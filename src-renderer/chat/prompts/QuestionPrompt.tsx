import { KeyRound, MessageCircleQuestion } from 'lucide-react'
import { type ReactNode, useEffect, useId, useRef } from 'react'
import type { Question } from '../../../src-preload/contract/entries.ts'
import { call } from '../../api.ts'
import { attempt } from '../../ui/attempt.ts'
import { Button } from '../../ui/Button.tsx'
import { draftOf, focusComposer } from '../composer/drafts.ts'

export function QuestionPrompt({ question, chatId }: { question: Question; chatId: string }): ReactNode {
  const { id, text, sensitive } = question
  // Uncontrolled, because React copies a controlled value into the DOM's `value` attribute.
  const field = useRef<HTMLInputElement>(null)
  const textId = useId()

  useEffect(() => {
    if (!draftOf(chatId)) field.current?.focus()
  }, [chatId])

  function answer(answer: string | null): void {
    focusComposer()
    void attempt(call('chats.answer', { questionId: id, answer }))
  }

  return (
    <form
      className="prompt"
      aria-label="Question"
      onSubmit={(event) => {
        event.preventDefault()
        answer(field.current?.value ?? '')
      }}
    >
      <h2>
        {sensitive ? <KeyRound /> : <MessageCircleQuestion />} {sensitive ? 'A secret is needed' : 'A question for you'}
      </h2>
      <p id={textId} className="prompt-body plain-text">
        {text}
      </p>
      <div className="prompt-actions">
        <input
          ref={field}
          type={sensitive ? 'password' : 'text'}
          required
          autoComplete="off"
          aria-label="Answer"
          aria-describedby={textId}
        />
        <Button onClick={() => answer(null)}>Dismiss</Button>
        <Button type="submit" variant="primary">
          Reply
        </Button>
      </div>
      {sensitive && (
        <p className="muted small">The model gets a handle for it, and the chat keeps only the question.</p>
      )}
    </form>
  )
}
