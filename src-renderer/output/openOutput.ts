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
  usePanel.setState({ id: undefined })
  if (opener instanceof HTMLElement) opener.focus()
}
