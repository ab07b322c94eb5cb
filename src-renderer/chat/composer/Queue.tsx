import { Clock, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Chat } from '../../../src-preload/contract/chats.ts'
import { call } from '../../api.ts'
import { MaskedSpan } from '../../secrets/MaskedSpan.tsx'
import { attempt } from '../../ui/attempt.ts'
import { IconButton } from '../../ui/IconButton.tsx'

/** What was typed during the turn, in the order in which it will be sent. */
export function Queue({ chat }: { chat: Chat }): ReactNode {
  if (chat.queued.length === 0) return null
  return (
    <ol className="queue" aria-label="Queued">
      {chat.queued.map(({ id, text }) => (
        <li key={id}>
          <Clock />
          <span className="truncate">
            <MaskedSpan text={text} />
          </span>
          <IconButton
            label="Remove from the queue"
            icon={X}
            onClick={() => attempt(call('chats.unqueue', { chatId: chat.id, id }))}
          />
        </li>
      ))}
    </ol>
  )
}
