import { type ReactNode, useRef, useState } from 'react'
import type { Provider } from '../../src-preload/contract/settings.ts'
import { call } from '../api.ts'
import { messageOf } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { CancelOrSubmit } from '../ui/CancelOrSubmit.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field } from '../ui/Field.tsx'

interface Props {
  provider: Provider
  keyring: boolean
  onSaved(): void
  onClose(): void
}

export function ProviderDialog({ provider, keyring, onSaved, onClose }: Props): ReactNode {
  // Uncontrolled, because React copies a controlled value into the DOM's `value` attribute.
  const keyField = useRef<HTMLInputElement>(null)
  const addressField = useRef<HTMLInputElement>(null)
  const [error, setError] = useState<string>()
  const { id, name, key, baseUrl } = provider
  const isServer = id === 'compatible'
  const removable = key === 'keyring' || key === 'session' || baseUrl

  function change(fields: { key?: string | null; baseUrl?: string | null }, then?: () => void): void {
    call('settings.setProvider', { id, ...fields })
      .then(onClose)
      .then(then, (error) => setError(messageOf(error)))
  }

  function save(): void {
    const address = addressField.current?.value
    // The address that is shown is masked, so it is only sent back when it was edited.
    change(
      { key: keyField.current?.value.trim() || undefined, baseUrl: address === baseUrl ? undefined : address },
      onSaved,
    )
  }

  return (
    <Dialog
      title={name}
      onClose={onClose}
      onSubmit={save}
      actions={
        <>
          {removable && (
            <Button variant="danger" onClick={() => change({ key: null, baseUrl: isServer ? null : undefined })}>
              Remove
            </Button>
          )}
          <CancelOrSubmit action="Save and test" onCancel={onClose} />
        </>
      }
    >
      {isServer && (
        <Field label="Address" hint="Ollama is at http://localhost:11434/v1, LM Studio at http://localhost:1234/v1.">
          <input ref={addressField} type="url" required defaultValue={baseUrl} spellCheck={false} />
        </Field>
      )}
      <Field
        label={isServer ? 'API key, if the server needs one' : 'API key'}
        hint={
          keyring
            ? 'It is encrypted with the system’s keyring.'
            : 'This computer has no keyring, so the key is kept only until Sotto quits.'
        }
      >
        <input
          ref={keyField}
          type="password"
          required={!isServer && !key}
          autoComplete="off"
          placeholder={key ? 'Leave empty to keep the present key' : undefined}
        />
      </Field>
      {error && <Banner tone="error">{error}</Banner>}
    </Dialog>
  )
}
