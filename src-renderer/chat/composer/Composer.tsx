import { ArrowUp, Square } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useState } from 'react'
import type { Chat, ToolSummary } from '../../../src-preload/contract/chats.ts'
import { call } from '../../api.ts'
import { attempt, messageOf } from '../../ui/attempt.ts'
import { Banner } from '../../ui/Banner.tsx'
import { Button } from '../../ui/Button.tsx'
import { deferred } from '../../ui/deferred.tsx'
import { IconButton } from '../../ui/IconButton.tsx'
import { pageTranscript } from '../transcript/Transcript.tsx'
import { COMPLETIONS_ID, Completions, optionId } from './Completions.tsx'
import { composerField, draftOf, focusComposer, setDraft, useDrafts } from './drafts.ts'
import { Status } from './Status.tsx'
import { needsArguments, typedName } from './tools.ts'
import { useCompletion } from './useCompletion.ts'
import './Composer.css'

const ToolDialog = deferred(async () => (await import('./ToolDialog.tsx')).ToolDialog)

const PAGE_KEYS: Record<string, 1 | -1> = { PageUp: -1, PageDown: 1 }

export function Composer({ chat }: { chat: Chat }): ReactNode {
  const chatId = chat.id
  const draft = useDrafts((drafts) => drafts[chatId] ?? '')
  const completion = useCompletion(draft)
  const [form, setForm] = useState<ToolSummary>()
  const [error, setError] = useState<string>()
  const busy = chat.state !== 'idle'

  useLayoutEffect(focusComposer, [])

  async function submit(): Promise<void> {
    const text = draftOf(chatId)
    if (!text.trim()) return
    setDraft(chatId, '')
    setError(undefined)
    try {
      const name = typedName(text.trim())
      const tool = name && (await call('tools.list')).find((tool) => tool.name === name)
      if (tool && needsArguments(tool)) setForm(tool)
      else await call('chats.send', { chatId, text })
    } catch (error) {
      setDraft(chatId, text + draftOf(chatId))
      setError(messageOf(error))
    }
  }

  function stop(): void {
    focusComposer()
    void attempt(call('chats.stop', { chatId }))
  }

  function onKeyDown(event: KeyboardEvent): void {
    // An input method's Enter picks a word.
    if (event.nativeEvent.isComposing || event.shiftKey) return
    const { active } = completion
    const { scrollHeight, clientHeight } = event.currentTarget
    // A draft that is taller than its box keeps these keys for itself.
    const page = scrollHeight <= clientHeight ? PAGE_KEYS[event.key] : undefined
    if (event.key === 'Enter' && active && draft !== `/${active.name}`) setForm(active)
    else if (event.key === 'Enter') void submit()
    else if (event.key === 'Tab' && active) setDraft(chatId, `/${active.name} `)
    else if (page) pageTranscript(page)
    else if (!completion.takesKey(event)) return
    event.preventDefault()
  }

  return (
    <>
      {error && <Banner tone="error">{error}</Banner>}
      <div className="composer" data-direct={/^[!/]/.test(draft)}>
        <textarea
          ref={composerField}
          aria-label="Message"
          aria-autocomplete="list"
          aria-controls={completion.active && COMPLETIONS_ID}
          aria-activedescendant={completion.active && optionId(completion.active)}
          placeholder={busy ? 'Add to the queue' : 'Ask the agent, or type !command or /tool'}
          spellCheck={false}
          value={draft}
          onChange={(event) => {
            setDraft(chatId, event.target.value)
            setError(undefined)
          }}
          onKeyDown={onKeyDown}
        />
        {completion.active && <Completions {...completion} onPick={setForm} />}
        <div className="composer-bar">
          <Status chat={chat} />
          {busy && (
            <Button icon={Square} onClick={stop}>
              Stop
            </Button>
          )}
          <IconButton
            label={busy ? 'Queue' : 'Send'}
            icon={ArrowUp}
            variant="primary"
            disabled={!draft.trim()}
            onClick={() => {
              focusComposer()
              void submit()
            }}
          />
        </div>
      </div>
      {form && <ToolDialog chatId={chatId} tool={form} onClose={() => setForm(undefined)} />}
    </>
  )
}
