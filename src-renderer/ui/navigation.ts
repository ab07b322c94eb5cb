import { create } from 'zustand'

export type ScreenName = 'outputs' | 'secrets' | 'presets' | 'runs' | 'servers' | 'settings'

interface Navigation {
  screen: ScreenName | 'chat'
  /** The chat that is shown, or was last; absent only while the window starts. */
  chatId?: string
}

export const useNavigation = create<Navigation>(() => ({ screen: 'chat' }))

export function showScreen(screen: ScreenName): void {
  useNavigation.setState({ screen })
}

export function showChat(chatId: string): void {
  useNavigation.setState({ screen: 'chat', chatId })
}
