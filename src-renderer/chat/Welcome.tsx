import { Cpu, FolderOpen, type LucideIcon, Play } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Chat } from '../../src-preload/contract/chats.ts'
import { call } from '../api.ts'
import { useSettings } from '../settings/settings.ts'
import { attempt } from '../ui/attempt.ts'
import { Logo } from '../ui/Logo.tsx'
import { showScreen } from '../ui/navigation.ts'
import './Welcome.css'

/** What an empty chat shows, and so the first screen of the app. */
export function Welcome({ chat }: { chat: Chat }): ReactNode {
  const chatId = chat.id
  const needsModel = useSettings(({ settings }) => settings?.defaultModel === null) && !chat.model
  return (
    <div className="welcome">
      <div className="welcome-content">
        <Logo size={44} />
        <h2>
          Keeps all of the output.
          <br />
          <span className="muted">Keeps none of the secrets.</span>
        </h2>
        <p className="muted">
          Ask the agent to do something in your workspace. Keys and passwords that its commands print are masked before
          the model, this chat or Sotto’s database sees them.
        </p>
        <div className="welcome-steps">
          <Step icon={Play} title="Take the tour" onClick={() => attempt(call('chats.tour', { chatId }))}>
            A long log with a fake key, then a one-time secret. No model needed.
          </Step>
          <Step
            icon={FolderOpen}
            title="Choose a workspace"
            onClick={() => attempt(call('chats.pickWorkspace', { chatId }))}
          >
            Commands run in <code>{chat.workspace}</code>
          </Step>
          {needsModel && (
            <Step icon={Cpu} title="Connect a model" onClick={() => showScreen('settings')}>
              Anthropic, OpenAI, Gemini, or a local server such as Ollama.
            </Step>
          )}
        </div>
      </div>
    </div>
  )
}

interface StepProps {
  icon: LucideIcon
  title: string
  onClick(): void
  children: ReactNode
}

function Step({ icon: Icon, title, onClick, children }: StepProps): ReactNode {
  return (
    <button type="button" className="welcome-step" aria-label={title} onClick={onClick}>
      <Icon />
      <strong>{title}</strong>
      <span className="muted small">{children}</span>
    </button>
  )
}
