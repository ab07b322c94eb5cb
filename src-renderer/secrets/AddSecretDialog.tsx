import { type ReactNode, useRef, useState } from 'react'
import { call } from '../api.ts'
import { Field } from '../ui/Field.tsx'
import { useCall } from '../ui/useCall.ts'
import { FormDialog } from './FormDialog.tsx'
import { ValueField } from './ValueField.tsx'

export function AddSecretDialog({ onClose }: { onClose(): void }): ReactNode {
  const [name, setName] = useState('')
  const [vault, setVault] = useState(true)
  const value = useRef<HTMLTextAreaElement>(null)
  const lasting = useCall('vault.list').data?.lasting

  async function add(): Promise<void> {
    await call('known.add', { name, value: value.current?.value ?? '', vault })
  }

  return (
    <FormDialog title="Add a secret" action="Add" submit={add} onClose={onClose}>
      <p className="muted">It is masked from now on. If it appeared before, you can remove it from there too.</p>
      <Field label="Name">
        <input
          value={name}
          required
          placeholder="DATABASE_PASSWORD"
          spellCheck={false}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <ValueField label="Value" ref={value} />
      <label className="secret-keep cluster">
        <input type="checkbox" checked={vault} onChange={(event) => setVault(event.target.checked)} />
        {lasting === false
          ? 'Keep it in the vault until Sotto quits, so that tools can use it'
          : 'Keep it in the vault, so that it stays masked and tools can use it'}
      </label>
    </FormDialog>
  )
}
