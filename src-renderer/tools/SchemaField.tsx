import type { KeyboardEvent, ReactNode } from 'react'
import { Field } from '../ui/Field.tsx'
import { type FormField, shown } from './form-fields.ts'

interface Props {
  field: FormField
  text: string
  error?: string
  onChange(text: string): void
}

const PLACEHOLDERS: Partial<Record<FormField['kind'], string>> = { lines: 'One on each line', json: 'JSON', rest: '{}' }

export function SchemaField({ field, text, error, onChange }: Props): ReactNode {
  const label = (
    <>
      <code>{field.name}</code>
      {field.required && (
        <span className="schema-required" aria-hidden>
          required
        </span>
      )}
    </>
  )
  return (
    <Field label={label} hint={field.schema.description} error={error}>
      {controlFor(field, text, onChange)}
    </Field>
  )
}

function controlFor({ kind, required, schema }: FormField, text: string, onChange: Props['onChange']): ReactNode {
  if (kind === 'switch') {
    return <input type="checkbox" checked={text === 'true'} onChange={({ target }) => onChange(`${target.checked}`)} />
  }
  const placeholder = schema.default == null ? PLACEHOLDERS[kind] : shown(schema.default)
  if (kind === 'choice') {
    return (
      <select value={text} aria-required={required} onChange={({ target }) => onChange(target.value)}>
        <option value="">{placeholder ? `Default (${placeholder})` : required ? 'Choose…' : 'Not set'}</option>
        {schema.enum?.map((option, index) => (
          <option key={JSON.stringify(option)} value={index}>
            {shown(option)}
          </option>
        ))}
      </select>
    )
  }
  // Even for one line, because an input would drop the line breaks of pasted text.
  return (
    <textarea
      rows={1}
      data-kind={kind}
      value={text}
      placeholder={placeholder}
      spellCheck={false}
      aria-required={required}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={kind === 'text' || kind === 'number' ? submitOnEnter : undefined}
    />
  )
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
  event.preventDefault()
  event.currentTarget.form?.requestSubmit()
}
