// Checking gigabytes at every start would take minutes. So damage is noted when a query meets it, for the next start.
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import Sqlite, { type Database } from 'better-sqlite3'

const noteOf = (path: string): string => `${path}.damaged`

/** SQLite has no checksums. Damage inside a row shows only when its JSON is read, so queries pass that through `json`. */
export function isDamage(error: unknown): error is Error {
  if (!(error instanceof Sqlite.SqliteError)) return false
  return /^SQLITE_(CORRUPT|NOTADB)/.test(error.code) || error.message.includes('malformed JSON')
}

export function isNotedAsDamaged(path: string): boolean {
  return existsSync(noteOf(path))
}

export function forgetDamage(path: string): void {
  rmSync(noteOf(path), { force: true })
}

/** Makes every statement note the damage that it meets, whoever goes on to catch the error. */
export function watchForDamage(db: Database): void {
  const prepare = db.prepare.bind(db)
  const watched =
    <Args extends unknown[], Result>(run: (...args: Args) => Result) =>
    (...args: Args): Result => {
      try {
        return run(...args)
      } catch (error) {
        if (isDamage(error)) {
          writeFileSync(noteOf(db.name), '')
          error.message = `The database is damaged (${error.message}). Restart Sotto to recover all that can be read.`
        }
        throw error
      }
    }
  db.prepare = watched((sql: string) => {
    const statement = prepare(sql)
    return Object.assign(statement, {
      run: watched(statement.run.bind(statement)),
      get: watched(statement.get.bind(statement)),
      all: watched(statement.all.bind(statement)),
    })
  }) as Database['prepare']
  db.exec = watched(db.exec.bind(db))
}
