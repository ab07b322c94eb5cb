import { type ReactNode, useLayoutEffect } from 'react'
import { RunningCommands } from '../commands/RunningCommands.tsx'
import { Banner } from '../ui/Banner.tsx'
import { ChatHeader } from './ChatHeader.tsx'
import { useCurrentChat } from './chats.ts'
import { Composer } from './composer/Composer.tsx'
import { Queue } from './composer/Queue.tsx'
import { Prompt } from './prompts/Prompt.tsx'
import { openTranscript, useEntries } from './transcript/entries.ts'
import { Transcript } from './transcript/Transcript.tsx'
import { Welcome } from './Welcome.tsx'
import './ChatScreen.css'

export function ChatScreen(): ReactNode {
  const chat = useCurrentChat()
  const chatId = chat?.id
  const empty = useEntries(({ blocks }) => blocks?.length === 0)
  const error = useEntries((state) => state.error)

  useLayoutEffect(() => (chatId ? openTranscript(chatId) : undefined), [chatId])

  if (!chat) return null
  return (
    <>
      <ChatHeader chat={chat} />
      {empty ? <Welcome chat={chat} /> : <Transcript idle={chat.state === 'idle'} />}
      <div className="chat-dock chat-column">
        {error && <Banner tone="error">{error}</Banner>}
        <RunningCommands chatId={chat.id} />
        <Queue chat={chat} />
        <Prompt chatId={chat.id} />
        <Composer chat={chat} />
      </div>
    </>
  )
}
