import { clipboard, shell } from 'electron'
import type { Handlers } from '../../../src-preload/contract/call.ts'
import type { windowCalls } from '../../../src-preload/contract/window.ts'
import { onLaunch, requestedFolder } from '../launch.ts'
import type { Services } from '../services.ts'

export function windowHandlers({ chats, window, masker, setAside }: Services): Handlers<typeof windowCalls> {
  const folder = requestedFolder()
  // Once, not at each load of the page. A turn that was interrupted is the newest, and so comes up again.
  if (folder || chats.list().length === 0) chats.create(folder)
  onLaunch((another) => window.bringForward(another && chats.create(another).id))

  const warnings = setAside
    ? [
        masker.string(
          `The database was damaged, and Sotto recovered what it could read. The old file is kept as ${setAside}.`,
        ),
      ]
    : []

  return {
    'window.start': () => ({ chatId: (chats.list()[0] ?? chats.create()).id, warnings }),
    'window.copy': async ({ text }) => {
      await clipboard.writeText(text)
    },
    'window.openLink': ({ url }) => shell.openExternal(url),
  }
}
