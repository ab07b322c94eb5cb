import type { ReactNode } from 'react'

interface Props {
  chatId: string
  current?: boolean
  /** Tab stops at one link of the list; the arrow keys reach the others. */
  tabStop: boolean
  onOpen(): void
  children: ReactNode
}

export function ChatLink({ chatId, current, tabStop, onOpen, children }: Props): ReactNode {
  return (
    <a
      className="sidebar-item chat-link"
      href={`#${chatId}`}
      draggable={false}
      tabIndex={tabStop ? 0 : -1}
      aria-current={current ? 'page' : undefined}
      onClick={(event) => {
        event.preventDefault()
        onOpen()
      }}
    >
      {children}
    </a>
  )
}
