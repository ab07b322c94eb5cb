import { z } from 'zod'
import { call } from './call.ts'
import type { Masked } from './text.ts'

/** What the native menu and its shortcuts ask of the window. */
export type MenuAction =
  | 'new-chat'
  | 'search-chats'
  | 'next-chat'
  | 'previous-chat'
  | 'focus-composer'
  | 'pick-workspace'
  | 'export-chat'
  | 'stop'
  | 'toggle-sidebar'
  | 'outputs'
  | 'secrets'
  | 'presets'
  | 'runs'
  | 'servers'
  | 'settings'

export const windowCalls = {
  /** The chat to open first, and what the person should know about this start, such as a database that was set aside. */
  'window.start': call(z.void()).returns<{ chatId: string; warnings: Masked[] }>(),
  'window.copy': call(z.object({ text: z.string() })).returns(),
  /** Opens a web address in the system's browser. */
  'window.openLink': call(z.object({ url: z.url({ protocol: /^https?$/ }) })).returns(),
}

export interface WindowEvents {
  'window.menu': MenuAction
  /** From a click on a notification, or from `sotto FOLDER`. */
  'window.showChat': { chatId: string }
}
