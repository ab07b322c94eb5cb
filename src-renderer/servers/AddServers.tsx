import { type ReactNode, useRef, useState } from 'react'
import type { Added } from '../../src-preload/contract/servers.ts'
import { call } from '../api.ts'
import { messageOf } from '../ui/attempt.ts'
import { CancelOrSubmit } from '../ui/CancelOrSubmit.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field } from '../ui/Field.tsx'

const EXAMPLE = `{
  "mcpServers": {
    "local": {
      "command": "npx",
      "args": ["-y", "some-server"],
      "env": { "API_TOKEN": "…" }
    },
    "remote": {
      "url": "https://example.com/mcp",
      "headers": { "Authorization": "Bearer …" }
    }
  }
}`

interface Props {
  onAdded(added: Added): void
  onClose(): void
}

export function AddServers({ onAdded, onClose }: Props): ReactNode {
  // The text holds credentials, so it stays in its field and out of any state.
  const field = useRef<HTMLTextAreaElement>(null)
  const [error, setError] = useState<string>()

  async function add(): Promise<void> {
    try {
      onAdded(await call('servers.add', { json: field.current?.value ?? '' }))
      onClose()
    } catch (failure) {
      setError(messageOf(failure))
    }
  }

  return (
    <Dialog
      title="Add servers"
      wide
      onClose={onClose}
      onSubmit={add}
      actions={<CancelOrSubmit action="Add" onCancel={onClose} />}
    >
      <Field
        label="Configuration"
        hint="Credentials move to the vault. A command runs outside the sandbox, so add only servers that you trust."
        error={error}
      >
        <textarea
          ref={field}
          className="server-json"
          rows={14}
          required
          spellCheck={false}
          placeholder={EXAMPLE}
          onChange={() => setError(undefined)}
        />
      </Field>
    </Dialog>
  )
}
