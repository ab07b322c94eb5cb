import type { ReactNode } from 'react'
import { Button } from './Button.tsx'

interface Props {
  /** The label of the button that submits. */
  action: string
  disabled?: boolean
  onCancel(): void
}

/** The two buttons that end a dialog's form. */
export function CancelOrSubmit({ action, disabled, onCancel }: Props): ReactNode {
  return (
    <>
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={disabled}>
        {action}
      </Button>
    </>
  )
}
