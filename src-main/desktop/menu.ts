import { Menu, type MenuItemConstructorOptions } from 'electron'
import type { MenuAction } from '../../src-preload/contract/window.ts'
import type { MainWindow } from './window.ts'

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' }

export function createMenu(window: MainWindow): void {
  const item = (label: string, accelerator: string, action: MenuAction): MenuItemConstructorOptions => ({
    id: action,
    label,
    accelerator,
    click: () => window.ipc.emit('window.menu', action),
  })

  const menu = Menu.buildFromTemplate([
    ...(process.platform === 'darwin' ? [{ role: 'appMenu' as const }] : []),
    {
      label: '&File',
      submenu: [
        item('New Chat', 'CmdOrCtrl+N', 'new-chat'),
        item('Choose Workspace…', 'CmdOrCtrl+O', 'pick-workspace'),
        item('Export Chat…', 'CmdOrCtrl+Shift+E', 'export-chat'),
        SEPARATOR,
        item('Settings', 'CmdOrCtrl+,', 'settings'),
        SEPARATOR,
        { role: 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&Chat',
      submenu: [
        item('Write a Message', 'CmdOrCtrl+L', 'focus-composer'),
        item('Stop', 'CmdOrCtrl+.', 'stop'),
        SEPARATOR,
        item('Search Chats', 'CmdOrCtrl+K', 'search-chats'),
        item('Next Chat', 'Ctrl+Tab', 'next-chat'),
        item('Previous Chat', 'Ctrl+Shift+Tab', 'previous-chat'),
      ],
    },
    {
      label: '&View',
      submenu: [
        item('Sidebar', 'CmdOrCtrl+B', 'toggle-sidebar'),
        SEPARATOR,
        item('Outputs', 'CmdOrCtrl+1', 'outputs'),
        item('Secrets', 'CmdOrCtrl+2', 'secrets'),
        item('Presets', 'CmdOrCtrl+3', 'presets'),
        item('Runs', 'CmdOrCtrl+4', 'runs'),
        item('MCP Servers', 'CmdOrCtrl+5', 'servers'),
        SEPARATOR,
        { role: 'zoomIn' },
        // The plus sign needs Shift on most keyboards, and browsers zoom without it.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        SEPARATOR,
        { role: 'togglefullscreen' },
      ],
    },
    { role: 'windowMenu' },
  ])
  Menu.setApplicationMenu(menu)

  window.native.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const)
    if (isEditable || selectionText) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup()
  })
}
