import type { ReactNode } from 'react'
import { Banner } from '../ui/Banner.tsx'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Spinner } from '../ui/Spinner.tsx'
import { useAction } from './useAction.ts'

interface Props {
  title: string
  /** The label of the button that submits. */
  action: string
  submit(): Promise<void>
  onClose(): void
  children: ReactNode
}

/** Closes when `submit` succeeds. When it fails, the dialog says why and keeps what was typed. */
export function FormDialog({ title, action, submit, onClose, children }: Props): ReactNode {
  const { run, busy, error } = useAction()
  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={() => busy || run(() => submit().then(onClose))}
      actions={
        <>
          {busy && <Spinner />}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={busy}>
            {action}
          </Button>
        </>
      }
    >
      {children}
      {error && <Banner tone="error">{error}</Banner>}
    </Dialog>
  )
}
