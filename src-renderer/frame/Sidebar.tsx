import { PanelLeft, SquarePen } from 'lucide-react'
import type { ReactNode } from 'react'
import { ChatList } from '../chat/ChatList.tsx'
import { ChatSearch } from '../chat/ChatSearch.tsx'
import { newChat } from '../chat/chats.ts'
import { IconButton } from '../ui/IconButton.tsx'
import { Logo } from '../ui/Logo.tsx'
import { type ScreenName, showScreen, useNavigation } from '../ui/navigation.ts'
import { SCREENS } from './screens.ts'
import { toggleSidebar, useSidebar } from './sidebar-state.ts'
import './Sidebar.css'

export function Sidebar({ over }: { over: boolean }): ReactNode {
  const current = useNavigation((state) => state.screen)
  return (
    <nav className="sidebar" data-over={over} aria-label="Chats and screens">
      <div className="sidebar-header">
        <Logo size={20} />
        <span className="sidebar-name">Sotto</span>
        <IconButton label="New chat" icon={SquarePen} onClick={newChat} />
      </div>
      <ChatSearch>
        <ChatList />
      </ChatSearch>
      <div className="sidebar-screens">
        {Object.entries(SCREENS).map(([name, { title, icon: Icon }]) => (
          <button
            key={name}
            type="button"
            className="sidebar-item"
            aria-current={name === current ? 'page' : undefined}
            onClick={() => showScreen(name as ScreenName)}
          >
            <Icon />
            {title}
          </button>
        ))}
      </div>
      {over && <button type="button" className="sidebar-scrim" aria-label="Hide sidebar" onClick={toggleSidebar} />}
    </nav>
  )
}

export function SidebarToggle(): ReactNode {
  const open = useSidebar() === 'column'
  return (
    <IconButton
      className="sidebar-toggle"
      label={open ? 'Hide sidebar' : 'Show sidebar'}
      icon={PanelLeft}
      onClick={toggleSidebar}
    />
  )
}
