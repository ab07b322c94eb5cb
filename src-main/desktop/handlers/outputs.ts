import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { clipboard, dialog } from 'electron'
import type { Handlers } from '../../../src-preload/contract/call.ts'
import type { outputCalls } from '../../../src-preload/contract/outputs.ts'
import { plainBytes } from '../../output/export.ts'
import { glance, rowsAround } from '../../output/rows.ts'
import type { Services } from '../services.ts'

/** More than this stalls both the app and whatever it is pasted into. */
const MAX_COPY_MIB = 16

export function outputHandlers({ outputs, emit, window }: Services): Handlers<typeof outputCalls> {
  let searching = new AbortController()

  return {
    'outputs.list': ({ skip, limit }) => ({ outputs: outputs.list(limit, skip), ...outputs.usage() }),
    'outputs.glance': ({ id }) => (outputs.has(id) ? { info: outputs.info(id), rows: glance(outputs.ends(id)) } : null),
    'outputs.rows': ({ id, offset, reach }) => ({
      info: outputs.info(id),
      rows: rowsAround(outputs.reader(id), offset, reach),
    }),
    'outputs.findLine': ({ id, line }) => outputs.reader(id).findLine(line),
    'outputs.findMarker': ({ id, offset }) => {
      const reader = outputs.reader(id)
      return reader.findMarker(offset) ?? reader.findMarker(0) ?? null
    },
    'outputs.search': async ({ id, searchId, ...request }) => {
      searching.abort()
      searching = new AbortController()
      const { signal } = searching
      try {
        for await (const progress of outputs.search(id, request, signal))
          emit('outputs.found', { searchId, ...progress })
      } catch (error) {
        if (!signal.aborted) throw error
      }
    },
    'outputs.cancelSearch': () => searching.abort(),
    'outputs.copy': async ({ id }) => {
      const { totalBytes, droppedBytes } = outputs.info(id)
      if (totalBytes - droppedBytes > MAX_COPY_MIB * 1024 * 1024) {
        throw new Error(
          `This output is over ${MAX_COPY_MIB} MiB, too much for the clipboard. Save it to a file instead.`,
        )
      }
      await clipboard.writeText(Buffer.concat([...plainBytes(outputs.lines(id))]).toString())
    },
    'outputs.save': async ({ id }) => {
      const { filePath } = await dialog.showSaveDialog(window.native, { defaultPath: `${outputs.info(id).id}.log` })
      if (filePath) await pipeline(plainBytes(outputs.lines(id)), createWriteStream(filePath))
      return Boolean(filePath)
    },
    'outputs.pin': ({ id, pinned }) => outputs.pin(id, pinned),
    'outputs.delete': ({ id }) => outputs.delete(id),
  }
}
