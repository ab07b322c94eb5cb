import type { Database } from 'better-sqlite3'
import type { SecretRecord } from '../../src-preload/contract/secrets.ts'
import type { Masked } from '../../src-preload/contract/text.ts'

export interface VaultRow {
  id: string
  name: string
  sealed: Buffer
  updatedAt: number
  usedAt: number | null
}

export class VaultTable {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  all(): VaultRow[] {
    return this.#db
      .prepare<[], VaultRow>('SELECT id, name, sealed, updated_at AS updatedAt, used_at AS usedAt FROM vault')
      .all()
  }

  /** Writes all of `rows` or none, in order, and returns once they are on disk: each may be a secret's only copy. */
  put(...rows: VaultRow[]): void {
    const upsert = this.#db.prepare(
      `INSERT INTO vault (id, name, sealed, updated_at, used_at) VALUES (@id, @name, @sealed, @updatedAt, @usedAt)
       ON CONFLICT (id) DO UPDATE SET name = @name, sealed = @sealed, updated_at = @updatedAt, used_at = @usedAt`,
    )
    const usual = this.#db.pragma('synchronous', { simple: true })
    // On macOS only `fullfsync` gets past the drive's own cache.
    this.#db.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON')
    try {
      this.#db.transaction(() => {
        for (const row of rows) upsert.run(row)
      })()
    } finally {
      this.#db.exec(`PRAGMA synchronous = ${usual}; PRAGMA fullfsync = OFF`)
    }
  }

  delete(id: string): void {
    this.#db.prepare('DELETE FROM vault WHERE id = ?').run(id)
  }
}

const RECORDS = 'SELECT id, at, name, action, destination FROM secret_history'

export class HistoryTable {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(record: Omit<SecretRecord, 'id'>, pendingId: string | null): void {
    this.#db
      .prepare(
        `INSERT INTO secret_history (at, pending_id, name, action, destination)
         VALUES (@at, @pendingId, @name, @action, @destination)`,
      )
      .run({ ...record, pendingId })
  }

  /** Newest first. */
  before(id: number, limit: number): SecretRecord[] {
    return this.#db
      .prepare<[number, number], SecretRecord>(`${RECORDS} WHERE id < ? ORDER BY id DESC LIMIT ?`)
      .all(id, limit)
  }

  of(pendingId: string): SecretRecord[] {
    return this.#db.prepare<[string], SecretRecord>(`${RECORDS} WHERE pending_id = ? ORDER BY id`).all(pendingId)
  }

  reword(record: Pick<SecretRecord, 'id' | 'name' | 'destination'>): void {
    this.#db.prepare('UPDATE secret_history SET name = @name, destination = @destination WHERE id = @id').run(record)
  }
}

export interface ScrubRow {
  id: string
  name: Masked
  sealed: Buffer
  sealedBy: 'keyring' | 'file'
}

export class ScrubTable {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  all(): ScrubRow[] {
    return this.#db
      .prepare<[], ScrubRow>('SELECT id, name, sealed, sealed_by AS sealedBy FROM scrubs ORDER BY rowid')
      .all()
  }

  get(id: string): ScrubRow {
    const row = this.all().find((each) => each.id === id)
    if (!row) throw new Error('That scrub is no longer noted. Add the secret again.')
    return row
  }

  add(row: ScrubRow): void {
    this.#db
      .prepare('INSERT INTO scrubs (id, name, sealed, sealed_by) VALUES (@id, @name, @sealed, @sealedBy)')
      .run(row)
  }

  delete(id: string): void {
    this.#db.prepare('DELETE FROM scrubs WHERE id = ?').run(id)
  }
}
