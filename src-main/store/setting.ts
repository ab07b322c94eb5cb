import type { Database } from 'better-sqlite3'

/** One value that lasts, kept as JSON. It must never hold a secret in the clear. */
export class Setting<T> {
  readonly #db: Database
  readonly #key: string
  #value: T

  constructor(db: Database, key: string, initial: T) {
    this.#db = db
    this.#key = key
    const stored = db.prepare<[string], string>('SELECT value FROM settings WHERE key = ?').pluck().get(key)
    this.#value = stored === undefined ? initial : JSON.parse(stored)
  }

  get(): T {
    return this.#value
  }

  set(value: T): void {
    this.#db.prepare('INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)').run(this.#key, JSON.stringify(value))
    this.#value = value
  }
}
