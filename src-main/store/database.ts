import { closeSync, existsSync, openSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite, { type Database } from 'better-sqlite3'
import { forgetDamage, isDamage, isNotedAsDamaged, watchForDamage } from './damage.ts'
import { migrations } from './migrations/index.ts'
import { salvage } from './salvage.ts'

/** Several command lines can share a database, and each holds the write lock for milliseconds. */
const BUSY_TIMEOUT_MS = 15_000

/** What the app can't start without. Damage here is met while the file can still be replaced. */
const READ_AT_START = `SELECT
  (SELECT count(json(value)) FROM settings WHERE key > ''),
  (SELECT count(json(body)) FROM chats),
  (SELECT count(json(body)) FROM entries WHERE chat_id IN (SELECT id FROM chats WHERE body ->> 'inTurn')),
  (SELECT max(id) FROM entries),
  (SELECT count(json(body)) FROM triggers),
  (SELECT count(json(body)) FROM runs WHERE status = 'running'),
  (SELECT max(sealed) FROM vault),
  (SELECT max(sealed) FROM scrubs)`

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

/** Opens a database. A damaged one is moved to `setAside`, never overwritten, and what can be read of it takes its place. */
export function openDatabase(path: string): { db: Database; setAside?: string } {
  try {
    if (!isNotedAsDamaged(path)) return { db: connect(path) }
  } catch (error) {
    if (!isDamage(error)) throw error
  }
  const setAside = replaceDamaged(path)
  return { db: connect(path), setAside }
}

/** Moves the write-ahead log into the database and empties it, so that deleted bytes are left in neither. */
export function purge(db: Database): void {
  const [result] = db.pragma('wal_checkpoint(TRUNCATE)') as { busy: number }[]
  if (result?.busy) throw new Error('The database is being read elsewhere, so its log could not be emptied.')
}

/** The new file is made under another name, so that a crash or a full disk leaves the old one to be tried again. */
function replaceDamaged(path: string): string {
  const draft = `${path}.draft-${process.pid}`
  const setAside = `${path}.corrupt-${new Date().toISOString().replaceAll(':', '-')}`
  try {
    const db = connect(draft)
    try {
      // A log would hold a second copy of everything.
      db.pragma('journal_mode = DELETE')
      if (existsSync(path)) salvage(path, db)
    } finally {
      db.close()
    }
    for (const suffix of ['', '-wal', '-shm']) {
      if (existsSync(path + suffix)) renameSync(path + suffix, setAside + suffix)
    }
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
  forgetDamage(path)
  return setAside
}

/** Opens and migrates a database, and never moves it. */
export function connect(path: string): Database {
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
    db.prepare(READ_AT_START).get()
    watchForDamage(db)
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
