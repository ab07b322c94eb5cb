import { type ReactNode, useState } from 'react'
import type { ModelRef, Provider, ProviderId } from '../../src-preload/contract/settings.ts'
import { attempt } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { CancelOrSubmit } from '../ui/CancelOrSubmit.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field } from '../ui/Field.tsx'
import { useCall } from '../ui/useCall.ts'
import './ModelDialog.css'

interface Props {
  title: string
  providers: Provider[]
  current: ModelRef | null
  /** Offers a button that picks `null`. */
  resetLabel?: string
  onPick(model: ModelRef | null): Promise<void>
  onClose(): void
}

export function ModelDialog({ title, providers, current, resetLabel, onPick, onClose }: Props): ReactNode {
  const ready = providers.filter(({ ready }) => ready)
  const [model, setModel] = useState<ModelRef>(
    ready.some(({ id }) => id === current?.provider) && current
      ? current
      : { provider: ready[0]?.id ?? 'compatible', id: '' },
  )
  const [filter, setFilter] = useState('')
  const { data: names, error } = useCall('settings.models', { provider: model.provider })
  const shown = names?.filter((name) => name.toLowerCase().includes(filter.trim().toLowerCase()))
  const pick = (model: ModelRef | null): Promise<void> => attempt(onPick(model).then(onClose))

  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={() => pick(model)}
      actions={
        <>
          {resetLabel && (
            <Button variant="quiet" onClick={() => pick(null)}>
              {resetLabel}
            </Button>
          )}
          <CancelOrSubmit action="Use model" disabled={!model.id.trim()} onCancel={onClose} />
        </>
      }
    >
      <Field label="Provider">
        <select
          value={model.provider}
          onChange={(event) => {
            setModel({ provider: event.target.value as ProviderId, id: '' })
            setFilter('')
          }}
        >
          {ready.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Model" hint="Pick one from the list, or type any name that the provider accepts.">
        <input
          value={model.id}
          maxLength={200}
          spellCheck={false}
          onChange={({ target }) => {
            setModel({ ...model, id: target.value })
            setFilter(target.value)
          }}
        />
      </Field>
      {error ? (
        <Banner tone="error">{error}</Banner>
      ) : (
        <fieldset className="model-list" aria-label="Available models">
          {!shown?.length && (
            <p className="muted small">{shown ? 'No listed model matches.' : 'Asking for the list…'}</p>
          )}
          {shown?.map((id) => (
            <label key={id}>
              <input type="radio" name="model" checked={id === model.id} onChange={() => setModel({ ...model, id })} />
              <code>{id}</code>
            </label>
          ))}
        </fieldset>
      )}
    </Dialog>
  )
}
