import { type AriaAttributes, cloneElement, isValidElement, type ReactNode, useId } from 'react'
import './Field.css'

interface Props {
  label: ReactNode
  hint?: ReactNode
  error?: ReactNode
  /** One `input`, `select` or `textarea`. */
  children: ReactNode
}

export function Field({ label, hint, error, children }: Props): ReactNode {
  const noteId = useId()
  const note = error || hint
  const control = isValidElement<AriaAttributes>(children)
    ? cloneElement(children, { 'aria-describedby': note ? noteId : undefined, 'aria-invalid': Boolean(error) })
    : children
  return (
    <div className="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the caller's child */}
      <label>
        <span className="field-label">{label}</span>
        {control}
      </label>
      {note && (
        <p id={noteId} className="field-note" role={error ? 'alert' : undefined}>
          {note}
        </p>
      )}
    </div>
  )
}
