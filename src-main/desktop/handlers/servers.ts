import { dialog, type OpenDialogOptions } from 'electron'
import type { Handlers } from '../../../src-preload/contract/call.ts'
import type { serverCalls } from '../../../src-preload/contract/servers.ts'
import { realPath } from '../../tools/files/paths.ts'
import { TextFile } from '../../tools/files/text-file.ts'
import { MAX_BYTES } from '../../tools/limits.ts'
import type { Services } from '../services.ts'

const PICKER: OpenDialogOptions = {
  title: 'Import MCP servers',
  filters: [{ name: 'JSON', extensions: ['json', 'jsonc'] }],
  // Most clients keep the file in a folder such as .cursor.
  properties: ['openFile', 'showHiddenFiles'],
}

export function serverHandlers({ servers, window }: Services): Handlers<typeof serverCalls> {
  return {
    'servers.list': () => servers.list(),
    'servers.add': ({ json }) => servers.add(json),
    'servers.import': async () => {
      const [path] = (await dialog.showOpenDialog(window.native, PICKER)).filePaths
      if (!path) return null
      using file = new TextFile(await realPath(path), path)
      // One byte past the limit is enough for the refusal.
      return servers.add(file.bytes(0, MAX_BYTES + 1).toString())
    },
    'servers.setEnabled': ({ id, enabled }) => servers.setEnabled(id, enabled),
    'servers.reconnect': ({ id }) => servers.reconnect(id),
    'servers.remove': ({ id }) => servers.remove(id),
    'servers.setSecretFields': ({ id, tool, fields }) => servers.setSecretFields(id, tool, fields),
  }
}
