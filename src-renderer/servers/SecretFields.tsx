import { type ReactNode, useState } from 'react'
import type { ServerTool } from '../../src-preload/contract/servers.ts'
import { call } from '../api.ts'
import { messageOf } from '../ui/attempt.ts'
import { CancelOrSubmit } from '../ui/CancelOrSubmit.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field } from '../ui/Field.tsx'

/** The JSON pointer to the whole result. */
const WHOLE = ''

interface Props {
  serverId: string
  tool: ServerTool
  onClose(): void
}

export function SecretFields({ serverId, tool, onClose }: Props): ReactNode {
  const offered: string[] = [WHOLE, ...tool.fields]
  const [checked, setChecked] = useState<string[]>(tool.secretFields.filter((field) => offered.includes(field)))
  const [others, setOthers] = useState(tool.secretFields.filter((field) => !offered.includes(field)).join('\n'))
  const [error, setError] = useState<string>()

  function save(): void {
    const typed = others.split('\n').flatMap((line) => line.trim() || [])
    call('servers.setSecretFields', { id: serverId, tool: tool.name, fields: [...checked, ...typed] }).then(
      onClose,
      (failure) => setError(messageOf(failure)),
    )
  }

  function toggle(field: string): void {
    setChecked(checked.includes(field) ? checked.filter((each) => each !== field) : [...checked, field])
  }

  return (
    <Dialog
      title="Secret fields"
      onClose={onClose}
      onSubmit={save}
      actions={<CancelOrSubmit action="Save" onCancel={onClose} />}
    >
      <p className="muted">
        What you mark in the result of <code>{tool.name}</code> is shown to you once. The model and the chat get{' '}
        <code>[secret]</code>.
      </p>
      <fieldset className="server-fields" aria-label="Fields">
        {offered.map((field) => (
          <label key={field} className="cluster">
            <input type="checkbox" checked={checked.includes(field)} onChange={() => toggle(field)} />
            {field === WHOLE ? 'The whole result' : <code>{field}</code>}
          </label>
        ))}
      </fieldset>
      <Field
        label="Other fields"
        hint="One JSON pointer a line. If a result lacks a marked field, all of it is kept secret."
        error={error}
      >
        <textarea
          className="server-json"
          rows={2}
          spellCheck={false}
          placeholder="/credentials/token"
          value={others}
          onChange={(event) => setOthers(event.target.value)}
        />
      </Field>
    </Dialog>
  )
}
