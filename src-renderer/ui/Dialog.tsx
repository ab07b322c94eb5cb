import { type ReactNode, useEffect, useId, useLayoutEffect, useRef } from 'react'
import './Dialog.css'

interface Props {
  title: string
  /** Called for Escape. The dialog stays until its owner unmounts it. */
  onClose(): void
  /** Makes the dialog a form: called for Enter in a field and for a `type="submit"` action. */
  onSubmit?(): void
  actions?: ReactNode
  wide?: boolean
  children?: ReactNode
}

/** The open dialogs, topmost last. */
const open: HTMLDialogElement[] = []

/** A modal dialog, open for as long as it is mounted. Its first control gets the focus. */
export function Dialog({ title, onClose, onSubmit, actions, wide, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null)
  const titleId = useId()

  useLayoutEffect(() => {
    const dialog = ref.current
    if (!dialog) return
    dialog.showModal()
    open.push(dialog)
    return () => {
      open.splice(open.indexOf(dialog), 1)
      dialog.close()
    }
  }, [])

  // Chromium's own handling of Escape can be refused only once in a row, and a dialog may have to ask before it closes.
  useEffect(() => {
    function closeOnEscape(event: KeyboardEvent): void {
      if (event.key !== 'Escape' || open.at(-1) !== ref.current) return
      event.stopImmediatePropagation()
      onClose()
    }
    window.addEventListener('keydown', closeOnEscape, true)
    return () => window.removeEventListener('keydown', closeOnEscape, true)
  }, [onClose])

  const content = (
    <>
      <h2 id={titleId}>{title}</h2>
      <div className="dialog-body stack">{children}</div>
      {actions && <div className="dialog-actions cluster">{actions}</div>}
    </>
  )
  return (
    <dialog ref={ref} className="dialog" data-wide={wide} closedby="none" aria-labelledby={titleId}>
      {onSubmit ? (
        <form
          onSubmit={(event) => {
            event.preventDefault()
            onSubmit()
          }}
        >
          {content}
        </form>
      ) : (
        content
      )}
    </dialog>
  )
}
