import { create } from 'zustand'
import { useNavigation } from '../ui/navigation.ts'

/** Below this width the sidebar lies over the screen, as in Sidebar.css. */
const narrow = matchMedia('(width < 720px)')

export const useSidebar = create(() => ({ open: !narrow.matches }))

export function toggleSidebar(): void {
  useSidebar.setState(({ open }) => ({ open: !open }))
}

narrow.addEventListener('change', () => useSidebar.setState({ open: !narrow.matches }))

useNavigation.subscribe(() => {
  if (narrow.matches) useSidebar.setState({ open: false })
})
