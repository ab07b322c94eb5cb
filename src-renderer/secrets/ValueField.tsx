import type { KeyboardEvent, ReactNode, Ref } from 'react'
import { Field } from '../ui/Field.tsx'

/**
 * Where a secret is typed. It is a text area because a password field drops the line breaks of a pasted key,
 * and it is uncontrolled because React would copy the value into the document.
 */
export function ValueField({ label, ref }: { label: string; ref: Ref<HTMLTextAreaElement> }): ReactNode {
  return (
    <Field label={label}>
      <textarea
        ref={ref}
        className="secret-input"
        rows={2}
        required
        spellCheck={false}
        autoComplete="off"
        onKeyDown={submitOnEnter}
      />
    </Field>
  )
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
  event.preventDefault()
  event.currentTarget.form?.requestSubmit()
}
