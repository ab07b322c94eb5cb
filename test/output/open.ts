import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { Logger } from '../../src-main/logging/logger.ts'
import { Masker } from '../../src-main/masking/masker.ts'
import { Outputs } from '../../src-main/output/outputs.ts'
import { databasePath, openDatabase } from '../../src-main/store/database.ts'
import { tempFolder } from '../support/temp.ts'

export const LABEL = { name: 'API_TOKEN', source: 'the environment' }

export function maskerOf(...values) {
  const masker = new Masker()
  for (const value of values) masker.add({ value, label: LABEL })
  return masker
}

/** Lines that say their own number, from 1. */
export function numbered(count, text = (line) => `line ${line} of the log`) {
  return Array.from({ length: count }, (_, index) => `${text(index + 1)}\n`).join('')
}

export function openOutputs({ secrets = [], limits = undefined, folder = tempFolder() } = {}) {
  const path = databasePath(folder, 'cli')
  const { db } = openDatabase(path)
  const masker = maskerOf(...secrets)
  const log = new Logger({ masker, folder: join(folder, 'logs'), name: 'cli' })
  const events = []
  const outputs = new Outputs({ db, masker, log, limits, emit: (_name, { id }) => events.push(id) })
  onTestFinished(() => {
    outputs.close()
    log.close()
    db.close()
  })

  /** Keeps the output of a command that printed these chunks: stdout, or `[stream, chunk]`. */
  async function keep(chunks, { ending = { exitCode: 0 }, ...options } = {}) {
    const capture = outputs.open({ chatId: 'chat', command: 'make', ...options })
    for (const chunk of Array.isArray(chunks) ? chunks : [chunks]) {
      const [stream, data] = Array.isArray(chunk) ? chunk : ['stdout', chunk]
      if (!capture.write(stream, Buffer.from(data))) await capture.drained()
    }
    const preview = await capture.end(ending)
    return { id: capture.id, preview }
  }

  const bytesOf = (id, ...range) => Buffer.concat([...outputs.lines(id, ...range)].map(({ bytes }) => bytes))
  const textOf = (id, ...range) => bytesOf(id, ...range).toString()
  return { outputs, db, path, folder, masker, events, keep, bytesOf, textOf }
}
