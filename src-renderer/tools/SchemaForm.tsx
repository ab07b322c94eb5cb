import { type ReactNode, useEffect, useRef, useState } from 'react'
import { messageOf } from '../ui/attempt.ts'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { count } from '../ui/format.ts'
import { argumentsOf, type FormField, fieldsOf, initialText } from './form-fields.ts'
import { SchemaField } from './SchemaField.tsx'
import './SchemaForm.css'

interface Props {
  /** The JSON Schema of a tool's arguments. */
  schema: unknown
  /** If it rejects, the form shows why and keeps what was typed. */
  onSubmit(args: Record<string, unknown>): unknown
  submitLabel: string
  onCancel?(): void
  /** Lets every field stay empty, where something else brings the rest. */
  partial?: boolean
}

export function SchemaForm({ schema, onSubmit, submitLabel, onCancel, partial }: Props): ReactNode {
  const [texts, setTexts] = useState(new Map<string, string>())
  const [errors, setErrors] = useState(new Map<string, string>())
  const [failure, setFailure] = useState<string>()
  const [busy, setBusy] = useState(false)
  const fields = fieldsOf(schema).map((field) => ({ ...field, required: field.required && !partial }))
  const folded = fields.filter((field) => field.folded)
  const form = useRef<HTMLFormElement>(null)

  useEffect(() => {
    if (errors.size === 0) return
    const first = form.current?.querySelector<HTMLElement>('[aria-invalid="true"]')
    first?.closest('details')?.setAttribute('open', '')
    first?.focus()
  }, [errors])

  async function submit(): Promise<void> {
    const args = {}
    const found = new Map<string, string>()
    for (const field of fields) {
      try {
        Object.assign(args, argumentsOf(field, texts.get(field.name) ?? initialText(field)))
      } catch (error) {
        found.set(field.name, messageOf(error))
      }
    }
    setErrors(found)
    setFailure(undefined)
    if (found.size > 0 || busy) return
    setBusy(true)
    try {
      await onSubmit(args)
    } catch (error) {
      setFailure(messageOf(error))
    }
    setBusy(false)
  }

  const draw = (field: FormField): ReactNode => (
    <SchemaField
      key={field.name}
      field={field}
      text={texts.get(field.name) ?? initialText(field)}
      error={errors.get(field.name)}
      onChange={(text) => setTexts((earlier) => new Map(earlier).set(field.name, text))}
    />
  )

  return (
    <form
      ref={form}
      className="schema-form stack"
      onSubmit={(event) => {
        event.preventDefault()
        void submit()
      }}
    >
      {fields.filter((field) => !field.folded).map(draw)}
      {folded.length > 0 && (
        <details>
          <summary className="muted">{count(folded.length, 'more argument')}</summary>
          <div className="stack">{folded.map(draw)}</div>
        </details>
      )}
      <div className="schema-footer stack">
        {failure && <Banner tone="error">{failure}</Banner>}
        <div className="cluster">
          <p className="muted small">
            {fields.length === 0 ? (
              'It takes no arguments.'
            ) : (
              <>
                For a secret, write <code>{'{"$secret": "NAME"}'}</code>
              </>
            )}
          </p>
          {onCancel && <Button onClick={onCancel}>Cancel</Button>}
          <Button type="submit" variant="primary">
            {submitLabel}
          </Button>
        </div>
      </div>
    </form>
  )
}
