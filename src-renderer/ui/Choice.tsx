import type { ReactNode } from 'react'
import './Choice.css'

interface Props<Value extends string> {
  label: string
  options: Record<Value, { title: string; description?: string }>
  value: Value
  onChange(value: Value): void
}

/** A few options side by side, of which one is chosen. */
export function Choice<Value extends string>({ label, options, value, onChange }: Props<Value>): ReactNode {
  return (
    <fieldset className="choice" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input type="radio" name={label} checked={option === value} onChange={() => onChange(option)} />
          <span className="choice-title">{options[option].title}</span>
          {options[option].description && <span className="muted small">{options[option].description}</span>}
        </label>
      ))}
    </fieldset>
  )
}
