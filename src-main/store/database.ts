import { closeSync, existsSync, openSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite, { type Database } from 'better-sqlite3'
import { migrations } from './migrations/index.ts'

/** Several command lines can share a database, and each holds the write lock for milliseconds. */
const BUSY_TIMEOUT_MS = 15_000

export class DatabaseTooNew extends Error {
  constructor(path: string, version: number) {
    super(
      `${path} was written by a newer Sotto (format ${version}; this one reads up to ${migrations.length}). Update Sotto to open it.`,
    )
  }
}

export function databasePath(home: string, database: 'app' | 'cli'): string {
  return join(home, `${database}.db`)
}

/** Opens and migrates a database. A corrupt one is moved to `setAside`, never overwritten, and a new one takes its place. */
export function openDatabase(path: string): { db: Database; setAside?: string } {
  try {
    return { db: open(path) }
  } catch (error) {
    if (!isCorruption(error)) throw error
    const setAside = `${path}.corrupt-${new Date().toISOString().replaceAll(':', '-')}`
    for (const suffix of ['', '-wal', '-shm']) {
      if (existsSync(path + suffix)) renameSync(path + suffix, setAside + suffix)
    }
    return { db: open(path), setAside }
  }
}

/** Moves the write-ahead log into the database and empties it, so that deleted bytes are left in neither. */
export function purge(db: Database): void {
  const [result] = db.pragma('wal_checkpoint(TRUNCATE)') as { busy: number }[]
  if (result?.busy) throw new Error('The database is being read elsewhere, so its log could not be emptied.')
}

function isCorruption(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code)
}

function open(path: string): Database {
  // SQLite gives the log the mode of the database file.
  closeSync(openSync(path, 'a', 0o600))
  const db = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS })
  try {
    const version = formatOf(db)
    if (version > migrations.length) throw new DatabaseTooNew(path, version)
    if (version === 0) db.pragma('auto_vacuum = INCREMENTAL')
    db.pragma('journal_mode = WAL')
    db.pragma('synchronous = NORMAL')
    db.pragma('secure_delete = ON')
    db.pragma('foreign_keys = ON')
    if (version < migrations.length) migrate(db)
    return db
  } catch (error) {
    db.close()
    throw error
  }
}

function formatOf(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number
}

function migrate(db: Database): void {
  db.transaction(() => {
    // Read again under the write lock: another process may have migrated meanwhile.
    for (const sql of migrations.slice(formatOf(db))) db.exec(sql)
    db.pragma(`user_version = ${migrations.length}`)
  }).immediate()
}
