import { Eye, EyeOff } from 'lucide-react'
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from 'react'
import type { CommandInfo } from '../../src-preload/contract/commands.ts'
import { call } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { Badge } from '../ui/Badge.tsx'
import { Button } from '../ui/Button.tsx'
import { IconButton } from '../ui/IconButton.tsx'
import './commands.css'

/** Types a line into a command's terminal. The field is uncontrolled, so that a password is never in React's state. */
export function InputForm({ command }: { command: CommandInfo }): ReactNode {
  const { chatId, outputId, waiting } = command
  const field = useRef<HTMLInputElement>(null)
  const [hidden, setHidden] = useState(waiting === 'password')
  // Output can interrupt the waiting, and a half-typed password must not turn into plain text then.
  useEffect(() => {
    if (waiting === 'password') setHidden(true)
    else if (waiting === 'text' && !field.current?.value) setHidden(false)
  }, [waiting])
  // A password that is typed without looking must land here, and not in the composer.
  useEffect(() => {
    if (waiting === 'password' && !isTypingElsewhere()) field.current?.focus()
  }, [waiting])

  function send(event: SubmitEvent): void {
    event.preventDefault()
    if (!field.current) return
    void attempt(call('commands.input', { chatId, outputId, text: field.current.value, secret: hidden }))
    field.current.value = ''
  }

  return (
    <form className="command-input" onSubmit={send}>
      <span role="status">{waiting && <Badge tone="warning">Waiting for input</Badge>}</span>
      <input
        ref={field}
        type={hidden ? 'password' : 'text'}
        aria-label={hidden ? 'Password' : 'Input'}
        placeholder={hidden ? 'Password: it goes only to the terminal' : 'Type into the terminal'}
        autoComplete="off"
        spellCheck={false}
      />
      {waiting !== 'password' && (
        <IconButton
          label={hidden ? 'Type as plain text' : 'Type as a secret'}
          icon={hidden ? EyeOff : Eye}
          onClick={() => setHidden(!hidden)}
        />
      )}
      <Button type="submit">Enter</Button>
    </form>
  )
}

function isTypingElsewhere(): boolean {
  const focused = document.activeElement
  return (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) && focused.value !== ''
}
