import { create } from 'zustand'
import type { Chat } from '../../src-preload/contract/chats.ts'
import { call, on } from '../api.ts'
import { attempt } from '../ui/attempt.ts'
import { showChat, useNavigation } from '../ui/navigation.ts'
import { focusComposer, setDraft } from './composer/drafts.ts'

/** Every chat, newest first. */
export const useChats = create<{ chats: Chat[] }>(() => ({ chats: [] }))

export function useCurrentChat(): Chat | undefined {
  const chatId = useNavigation((state) => state.chatId)
  return useChats(({ chats }) => chats.find((chat) => chat.id === chatId))
}

export async function loadChats(): Promise<void> {
  useChats.setState({ chats: await call('chats.list') })
}

export async function newChat(): Promise<void> {
  const chat = await attempt(call('chats.create', {}))
  if (!chat) return
  put(chat)
  showChat(chat.id)
  focusComposer()
}

/** Goes down or up the list, and round at its ends. */
export function showNeighbour(step: 1 | -1): void {
  const { chats } = useChats.getState()
  const at = chats.findIndex((chat) => chat.id === useNavigation.getState().chatId)
  const neighbour = chats.at((at + step) % chats.length)
  if (neighbour) showChat(neighbour.id)
}

function put(chat: Chat): void {
  useChats.setState(({ chats }) => ({
    chats: [chat, ...chats.filter(({ id }) => id !== chat.id)].sort((a, b) => b.updatedAt - a.updatedAt),
  }))
}

on('chats.changed', put)
on('chats.rewritten', () => attempt(loadChats()))
on('chats.deleted', ({ chatId }) => {
  const chats = useChats.getState().chats.filter(({ id }) => id !== chatId)
  useChats.setState({ chats })
  setDraft(chatId, '')
  if (useNavigation.getState().chatId !== chatId) return
  if (chats[0]) useNavigation.setState({ chatId: chats[0].id })
  else void newChat()
})
