import { flushSync } from 'react-dom'
import type { MenuAction } from '../../src-preload/contract/window.ts'
import { call } from '../api.ts'
import { focusSearch } from '../chat/ChatSearch.tsx'
import { newChat, showNeighbour } from '../chat/chats.ts'
import { focusComposer } from '../chat/composer/drafts.ts'
import { attempt } from '../ui/attempt.ts'
import { showChat, showScreen, useNavigation } from '../ui/navigation.ts'
import { showSidebar, toggleSidebar } from './sidebar-state.ts'

export function runMenuAction(action: MenuAction): unknown {
  const { chatId } = useNavigation.getState()
  if (!chatId) return
  switch (action) {
    case 'new-chat':
      return newChat()
    case 'search-chats':
      flushSync(() => showSidebar(true))
      return focusSearch()
    case 'next-chat':
      return showNeighbour(1)
    case 'previous-chat':
      return showNeighbour(-1)
    case 'focus-composer':
      flushSync(() => showChat(chatId))
      return focusComposer()
    case 'pick-workspace':
      return attempt(call('chats.pickWorkspace', { chatId }))
    case 'export-chat':
      return attempt(call('chats.export', { chatId }))
    case 'stop':
      return attempt(call('chats.stop', { chatId }))
    case 'toggle-sidebar':
      return toggleSidebar()
    default:
      return showScreen(action)
  }
}
