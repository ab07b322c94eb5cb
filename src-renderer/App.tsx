import type { ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { ChatScreen } from './chat/ChatScreen.tsx'
import { Crashed } from './frame/Crashed.tsx'
import { Sidebar, SidebarToggle } from './frame/Sidebar.tsx'
import { SCREENS } from './frame/screens.ts'
import { useSidebar } from './frame/sidebar-state.ts'
import { Warnings } from './frame/Warnings.tsx'
import { OutputPanel } from './output/OutputPanel.tsx'
import { RevealDialog } from './secrets/RevealDialog.tsx'
import { Confirmations } from './ui/confirm.tsx'
import { useNavigation } from './ui/navigation.ts'
import { Toasts } from './ui/toast.tsx'
import './App.css'

export function App(): ReactNode {
  const { screen, chatId } = useNavigation()
  const sidebar = useSidebar()
  const Content = screen === 'chat' ? ChatScreen : SCREENS[screen].component
  return (
    <div className="app">
      {sidebar !== 'hidden' && <Sidebar over={sidebar === 'over'} />}
      <main inert={sidebar === 'over'}>
        <SidebarToggle />
        <ErrorBoundary key={`${screen} ${chatId}`} FallbackComponent={Crashed}>
          <Content />
        </ErrorBoundary>
        <Warnings />
      </main>
      <div className="app-panel">
        <ErrorBoundary FallbackComponent={Crashed}>
          <OutputPanel />
        </ErrorBoundary>
      </div>
      <RevealDialog />
      <Confirmations />
      <Toasts />
    </div>
  )
}
