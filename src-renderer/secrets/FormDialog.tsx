import type { ReactNode } from 'react'
import { Banner } from '../ui/Banner.tsx'
import { CancelOrSubmit } from '../ui/CancelOrSubmit.tsx'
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
          <CancelOrSubmit action={action} disabled={busy} onCancel={onClose} />
        </>
      }
    >
      {children}
      {error && <Banner tone="error">{error}</Banner>}
    </Dialog>
  )
}
