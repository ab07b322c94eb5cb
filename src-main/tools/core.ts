import { join } from 'node:path'
import type { Database } from 'better-sqlite3'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { Events } from '../../src-preload/contract/index.ts'
import { Logger } from '../logging/logger.ts'
import { Masker } from '../masking/masker.ts'
import { Outputs } from '../output/outputs.ts'
import { KnownValues } from '../secrets/known-values.ts'
import { databasePath, openDatabase } from '../store/database.ts'
import { makePrivate } from '../store/files.ts'

export interface CoreOptions {
  /** The data folder. */
  home: string
  /** The app and the windowless commands each have a database and a log of their own. */
  database: 'app' | 'cli'
  env: NodeJS.ProcessEnv
  emit?: Emit<Events>
}

/** What masking and retaining output takes. It loads no tool, so that `sotto run` starts quickly. */
export interface Core extends Required<CoreOptions> {
  db: Database
  masker: Masker
  known: KnownValues
  log: Logger
  outputs: Outputs
  /** Where a corrupt database was moved at this start. */
  setAside: string | undefined
  close(): void
}

export function openCore({ home, database, env, emit = () => {} }: CoreOptions): Core {
  makePrivate(home)
  const { db, setAside } = openDatabase(databasePath(home, database))
  const masker = new Masker()
  const known = new KnownValues({ masker, db })
  known.addEnvironment(env)
  const log = new Logger({ masker, folder: join(home, 'logs'), name: database })
  if (setAside) log.error('The database was corrupt and has been set aside.', setAside)
  const outputs = new Outputs({ db, masker, log, emit })
  outputs.recover()

  function close(): void {
    outputs.close()
    known.close()
    log.close()
    db.close()
  }
  return { home, database, env, emit, db, masker, known, log, outputs, setAside, close }
}
