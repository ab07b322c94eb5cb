import { create } from 'zustand'
import { closeOutput, usePanel } from '../output/openOutput.ts'
import { useNavigation } from '../ui/navigation.ts'

const noRoomBesideChat = matchMedia('(width < 720px)')
const noRoomBesidePanel = matchMedia('(width < 1100px)')
/** As in App.css. */
const panelCoversChat = matchMedia('(width < 800px)')

const isCrowded = (): boolean => (usePanel.getState().id ? noRoomBesidePanel : noRoomBesideChat).matches

/** With room, the sidebar is a column unless it was hidden. In a crowded window it lies over the screen when asked for. */
const useLayout = create(() => ({ crowded: isCrowded(), column: true, over: false }))

export function useSidebar(): 'column' | 'over' | 'hidden' {
  return useLayout(({ crowded, column, over }) => (crowded ? over && 'over' : column && 'column') || 'hidden')
}

export function showSidebar(shown: boolean): void {
  useLayout.setState(({ crowded }) => (crowded ? { over: shown } : { column: shown }))
}

export function toggleSidebar(): void {
  const { crowded, column, over } = useLayout.getState()
  showSidebar(!(crowded ? over : column))
}

const fit = (): void => useLayout.setState({ crowded: isCrowded(), over: false })
noRoomBesideChat.addEventListener('change', fit)
noRoomBesidePanel.addEventListener('change', fit)
usePanel.subscribe(fit)

// Going somewhere must show it.
useNavigation.subscribe(() => {
  if (usePanel.getState().id && panelCoversChat.matches) closeOutput()
  fit()
})
