import { Search } from 'lucide-react'
import { createRef, type KeyboardEvent, type ReactNode, useState } from 'react'
import { Banner } from '../ui/Banner.tsx'
import { useCall } from '../ui/useCall.ts'
import { ChatLink } from './ChatLink.tsx'
import { showEntry } from './transcript/entries.ts'

const input = createRef<HTMLInputElement>()

export function focusSearch(): void {
  input.current?.focus()
  input.current?.select()
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (!step) return
  event.preventDefault()
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, a')]
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus()
}

/** The search box, and under it either its matches or `children`. */
export function ChatSearch({ children }: { children: ReactNode }): ReactNode {
  const [query, setQuery] = useState('')
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only moves the focus between the controls inside
    <div className="chat-search" onKeyDown={moveFocus}>
      <label className="chat-search-box">
        <Search />
        <input
          ref={input}
          type="search"
          aria-label="Search chats"
          placeholder="Search chats"
          maxLength={1000}
          spellCheck={false}
          onChange={(event) => setQuery(event.target.value.trim())}
        />
      </label>
      <div className="chat-list">{query ? <Matches query={query} /> : children}</div>
    </div>
  )
}

function Matches({ query }: { query: string }): ReactNode {
  const { data: matches, error } = useCall('chats.search', { query }, ['chats.deleted', 'chats.rewritten'])
  if (error) return <Banner tone="error">{error}</Banner>
  if (matches?.length === 0) {
    return (
      <p className="chat-list-heading" role="status">
        Nothing found
      </p>
    )
  }
  return matches?.map(({ chatId, entryId, title, snippet }, index) => (
    <ChatLink
      key={`${chatId} ${entryId}`}
      chatId={chatId}
      tabStop={index === 0}
      onOpen={() => showEntry(chatId, entryId)}
    >
      <span className="chat-match">
        <span className="truncate">{title}</span>
        <span className="muted small">{snippet}</span>
      </span>
    </ChatLink>
  ))
}
