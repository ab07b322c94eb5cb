import { memo, type ReactNode, useState } from 'react'
import type { Chat } from '../../src-preload/contract/chats.ts'
import { Button } from '../ui/Button.tsx'
import { showChat, useNavigation } from '../ui/navigation.ts'
import { Spinner } from '../ui/Spinner.tsx'
import { ChatLink } from './ChatLink.tsx'
import { useChats } from './chats.ts'
import './ChatList.css'

/** Chats shown at first, so that years of them don't slow the start. */
const PAGE = 100
const DAY_MS = 86_400_000

function periodOf({ updatedAt }: Chat): string {
  const midnight = new Date().setHours(0, 0, 0, 0)
  if (updatedAt >= midnight) return 'Today'
  if (updatedAt >= midnight - DAY_MS) return 'Yesterday'
  return updatedAt >= midnight - 7 * DAY_MS ? 'Past week' : 'Earlier'
}

export function ChatList(): ReactNode {
  const { chats } = useChats()
  const currentId = useNavigation(({ screen, chatId }) => (screen === 'chat' ? chatId : undefined))
  const [shown, setShown] = useState(PAGE)
  const tabStop = chats.slice(0, shown).find(({ id }) => id === currentId) ?? chats[0]
  return (
    <>
      {[...Map.groupBy(chats.slice(0, shown), periodOf)].map(([period, group]) => (
        <div key={period}>
          <p className="chat-list-heading">{period}</p>
          {group.map((chat) => (
            <ChatItem key={chat.id} chat={chat} current={chat.id === currentId} tabStop={chat === tabStop} />
          ))}
        </div>
      ))}
      {chats.length > shown && (
        <Button variant="quiet" onClick={() => setShown(shown + PAGE)}>
          Show older chats
        </Button>
      )}
    </>
  )
}

const ChatItem = memo(({ chat, current, tabStop }: { chat: Chat; current: boolean; tabStop: boolean }) => (
  <ChatLink chatId={chat.id} current={current} tabStop={tabStop} onOpen={() => showChat(chat.id)}>
    <span className="truncate">{chat.title}</span>
    {chat.state === 'working' && <Spinner />}
    {chat.state === 'waiting' && <span className="chat-waiting" role="img" aria-label="Waiting for you" />}
  </ChatLink>
))
