import { flushSync } from 'react-dom'
import { create } from 'zustand'

interface Panel {
  /** The output that the side panel shows. */
  id?: string
  wrap: boolean
  wide: boolean
}

export const usePanel = create<Panel>(() => ({ wrap: false, wide: false }))

let opener: Element | null = null

export function openOutput(id: string): void {
  opener = document.activeElement
  usePanel.setState({ id })
}

export function closeOutput(): void {
  // What the panel covered can only take the focus once it is back.
  flushSync(() => usePanel.setState({ id: undefined }))
  if (opener instanceof HTMLElement) opener.focus()
}
