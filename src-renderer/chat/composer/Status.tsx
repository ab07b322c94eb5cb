import { Cpu, ShieldAlert, ShieldCheck, ShieldOff, ShieldQuestion } from 'lucide-react'
import { memo, type ReactNode, useState } from 'react'
import type { Chat } from '../../../src-preload/contract/chats.ts'
import type { Usage } from '../../../src-preload/contract/entries.ts'
import type { Settings } from '../../../src-preload/contract/settings.ts'
import { call } from '../../api.ts'
import { ModelDialog } from '../../settings/ModelDialog.tsx'
import { APPROVALS, useSettings } from '../../settings/settings.ts'
import { Button } from '../../ui/Button.tsx'
import { count } from '../../ui/format.ts'
import { showScreen } from '../../ui/navigation.ts'

/** Under the composer: the chat's model, how approvals work, and the tokens used. */
export const Status = memo(({ chat }: { chat: Chat }) => {
  const { settings } = useSettings()
  return (
    <div className="composer-status">
      {settings && <Model chat={chat} settings={settings} />}
      {settings && <ApprovalMode settings={settings} />}
      <Tokens {...chat.usage} />
    </div>
  )
})

function Model({ chat, settings }: { chat: Chat; settings: Settings }): ReactNode {
  const [picking, setPicking] = useState(false)
  const model = chat.model ?? settings.defaultModel
  const connected = settings.providers.some(({ ready }) => ready)
  return (
    <>
      <Button variant="quiet" icon={Cpu} onClick={() => (connected ? setPicking(true) : showScreen('settings'))}>
        {model && <span className="visually-hidden">Model: </span>}
        <span className="truncate">{model?.id ?? 'No model'}</span>
      </Button>
      {picking && (
        <ModelDialog
          title="Model for this chat"
          providers={settings.providers}
          current={model}
          resetLabel={chat.model ? 'Follow the default' : undefined}
          onPick={(model) => call('chats.setModel', { chatId: chat.id, model })}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  )
}

const SHIELDS = { sandbox: ShieldCheck, ask: ShieldQuestion, never: ShieldOff }

function ApprovalMode({ settings: { approvals, sandboxProblem } }: { settings: Settings }): ReactNode {
  const { icon, title, description } =
    approvals === 'sandbox' && sandboxProblem
      ? { icon: ShieldAlert, title: 'No sandbox', description: `Every command and write asks. ${sandboxProblem}` }
      : { icon: SHIELDS[approvals], ...APPROVALS[approvals] }
  return (
    <Button variant="quiet" icon={icon} title={description} onClick={() => showScreen('settings')}>
      <span className="truncate">{title}</span>
    </Button>
  )
}

function Tokens({ input, output, cached }: Usage): ReactNode {
  if (input + output === 0) return null
  return (
    <span
      className="composer-tokens truncate"
      title={`${count(input)} in (${count(cached)} cached), ${count(output)} out`}
    >
      {(input + output).toLocaleString('en', { notation: 'compact' })} tokens
    </span>
  )
}
