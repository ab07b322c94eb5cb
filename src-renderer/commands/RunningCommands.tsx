import { CircleStop, Keyboard, ScrollText, SquareTerminal, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { CommandInfo, ShellInfo } from '../../src-preload/contract/commands.ts'
import { call } from '../api.ts'
import { openOutput } from '../output/openOutput.ts'
import { attempt } from '../ui/attempt.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { InputForm } from './InputForm.tsx'
import { useRunning } from './running.ts'
import './commands.css'

/** As much of a command as fits a row. */
const SHOWN_CHARACTERS = 120

/** The chat's background commands and open shells. */
export function RunningCommands({ chatId }: { chatId: string }): ReactNode {
  const running = useRunning()
  const commands = running.commands.filter((command) => command.chatId === chatId && command.background)
  const shells = running.shells.filter((shell) => shell.chatId === chatId)
  if (commands.length + shells.length === 0) return null
  return (
    <section className="running" aria-label="Running commands and shells">
      {commands.map((command) => (
        <RunningCommand key={command.outputId} command={command} />
      ))}
      {shells.length > 0 && (
        <div className="running-shells">
          {shells.map((shell) => (
            <OpenShell key={shell.id} shell={shell} />
          ))}
        </div>
      )}
    </section>
  )
}

function RunningCommand({ command }: { command: CommandInfo }): ReactNode {
  const { chatId, outputId, shell, waiting } = command
  const text = command.command.slice(0, SHOWN_CHARACTERS)
  const [typing, setTyping] = useState(false)
  if (waiting && !typing) setTyping(true)
  return (
    <section className="running-command" aria-label={text}>
      <div className="running-row">
        <span className="running-light" data-waiting={waiting !== null} />
        <span className="mono truncate" title={text}>
          {text}
        </span>
        {shell && !typing && <IconButton label="Type into it" icon={Keyboard} onClick={() => setTyping(true)} />}
        <IconButton label="Show its output" icon={ScrollText} onClick={() => openOutput(outputId)} />
        <IconButton
          label="End command"
          icon={CircleStop}
          onClick={() => attempt(call('commands.stop', { chatId, outputId }))}
        />
      </div>
      {typing && <InputForm command={command} />}
    </section>
  )
}

function OpenShell({ shell: { id, chatId, name, sandboxed } }: { shell: ShellInfo }): ReactNode {
  return (
    <span className="running-shell">
      <SquareTerminal />
      {id}
      <span className="muted">{sandboxed ? `${name}, in the sandbox` : name}</span>
      <IconButton label={`End ${id}`} icon={X} onClick={() => attempt(call('commands.closeShell', { chatId, id }))} />
    </span>
  )
}
