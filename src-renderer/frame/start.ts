import { call, on } from '../api.ts'
import { loadChats } from '../chat/chats.ts'
import { Markdown } from '../chat/markdown/Markdown.tsx'
import { loadSettings } from '../settings/settings.ts'
import { showChat, useNavigation } from '../ui/navigation.ts'
import { runMenuAction } from './menu.ts'
import { useWarnings } from './Warnings.tsx'

/** Asks for what the first screen needs. The composer does not wait for the settings. */
export async function start(): Promise<void> {
  on('window.menu', runMenuAction)
  on('window.showChat', ({ chatId }) => showChat(chatId))

  const [{ chatId, warnings }] = await Promise.all([call('window.start'), loadChats()])
  useNavigation.setState((now) => ({ chatId: now.chatId ?? chatId }))
  useWarnings.setState({ warnings })
  await loadSettings()
  requestIdleCallback(Markdown.preload)
}
