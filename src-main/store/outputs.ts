import { statfsSync } from 'node:fs'
import type { Database, Statement } from 'better-sqlite3'
import type { OutputInfo } from '../../src-preload/contract/outputs.ts'
import { rewriting } from './rewrite.ts'

export interface OutputRecord extends Omit<OutputInfo, 'pinned' | 'complete' | 'note'> {
  copy: string
  pinned: 0 | 1
}

export interface StoredBlob {
  start: number
  line: number
  size: number
  markers: number
  notes: Uint8Array | null
  data: Uint8Array
}

const OUTPUTS = `SELECT copy, id, chat_id AS chatId, command, started_at AS startedAt, ended_at AS endedAt, status,
  exit_code AS exitCode, signal, total_bytes AS totalBytes, total_lines AS totalLines, dropped_bytes AS droppedBytes,
  loss, disk_bytes AS diskBytes, pinned FROM outputs`
const BLOBS = 'SELECT start, line, size, markers, notes, data FROM output_blobs WHERE copy = ?'

/** Blobs deleted in one transaction. Their pages are overwritten with zeros, and this many take a few milliseconds. */
const SWEEP_BLOBS = 16
/** Free pages given back to the file system in one step, for the same reason. */
const SWEEP_PAGES = 256

/** The SQL for outputs and their blobs. */
export class OutputStore {
  readonly #db: Database
  readonly #statements = new Map<string, Statement>()

  constructor(db: Database) {
    this.#db = db
  }

  get isOpen(): boolean {
    return this.#db.open
  }

  get rewriting(): Promise<unknown> | undefined {
    return rewriting(this.#db)
  }

  get(id: string): OutputRecord | undefined {
    return this.#sql<OutputRecord>(`${OUTPUTS} WHERE id = ?`).get(id)
  }

  /** Newest first. */
  list(limit = -1, skip = 0): OutputRecord[] {
    const sql = `${OUTPUTS} WHERE id NOT NULL ORDER BY started_at DESC, rowid DESC LIMIT ? OFFSET ?`
    return this.#sql<OutputRecord>(sql).all(limit, skip)
  }

  /** The oldest ended output that is neither pinned nor shrunk, and keeps more than `size` bytes. */
  oldestOver(size: number): OutputRecord | undefined {
    return this.#sql<OutputRecord>(
      `${OUTPUTS} WHERE id NOT NULL AND writer IS NULL AND NOT pinned AND loss IS NOT 'shrunk'
       AND total_bytes - dropped_bytes > ? ORDER BY started_at, rowid LIMIT 1`,
    ).get(size)
  }

  usage(): { count: number; diskBytes: number } {
    const sql = 'SELECT count(*) AS count, total(disk_bytes) AS diskBytes FROM outputs WHERE id NOT NULL'
    return this.#sql(sql).get() as { count: number; diskBytes: number }
  }

  /** The size of the whole database: an upper bound for `usage` that costs nothing to read. */
  fileBytes(): number {
    return this.#pragma('page_count') * this.#pragma('page_size')
  }

  freeDiskBytes(): number {
    const { bavail, bsize } = statfsSync(this.#db.name)
    return bavail * bsize
  }

  /**
   * Saves a record and appends blobs, all or nothing. They replace what stands from `from` on, which is the growing
   * last blob. A draft has no id yet, and `writing` says that more is to come from this process.
   */
  save(record: OutputRecord, state: { draft: boolean; writing: boolean }, from: number, blobs: StoredBlob[]): void {
    this.#transaction(() => {
      this.#sql(
        `INSERT INTO outputs VALUES (@copy, @id, @chatId, @command, @startedAt, @endedAt, @status, @exitCode, @signal,
           @totalBytes, @totalLines, @droppedBytes, @loss, @diskBytes, @pinned, @writer)
         ON CONFLICT (copy) DO UPDATE SET ended_at = @endedAt, status = @status, exit_code = @exitCode, signal = @signal,
           total_bytes = @totalBytes, total_lines = @totalLines, dropped_bytes = @droppedBytes, loss = @loss,
           disk_bytes = @diskBytes, writer = @writer`,
      ).run({ ...record, id: state.draft ? null : record.id, writer: state.writing ? process.pid : null })
      this.#sql('DELETE FROM output_blobs WHERE copy = ? AND start >= ?').run(record.copy, from)
      const insert = this.#sql('INSERT INTO output_blobs VALUES (?, @start, @line, @size, @markers, @notes, @data)')
      for (const blob of blobs) insert.run(record.copy, blob)
    })
  }

  /** Hands the id and the pin of one copy to another. If the first has lost its id meanwhile, neither has one. */
  replace(old: string, draft: string): void {
    this.#transaction(() => {
      const kept = this.#sql('SELECT id, pinned FROM outputs WHERE copy = ?').get(old)
      this.discard(old)
      if (kept) this.#sql('UPDATE outputs SET id = @id, pinned = @pinned WHERE copy = ?').run(draft, kept)
    })
  }

  setPinned(id: string, pinned: boolean): void {
    this.#sql('UPDATE outputs SET pinned = ? WHERE id = ?').run(Number(pinned), id)
  }

  /** Hides a copy at once, and leaves its blobs to `sweep`. */
  discard(copy: string): void {
    this.#sql('UPDATE outputs SET id = NULL, writer = NULL WHERE copy = ?').run(copy)
  }

  ofChat(chatId: string): OutputRecord[] {
    return this.#sql<OutputRecord>(`${OUTPUTS} WHERE id NOT NULL AND chat_id = ?`).all(chatId)
  }

  /** Marks as interrupted each copy whose writer `isGone`. */
  interrupt(isGone: (writer: { pid: number; startedAt: number }) => boolean): void {
    const open = this.#sql<{ copy: string; pid: number; startedAt: number }>(
      'SELECT copy, writer AS pid, iif(id IS NULL, ?, started_at) AS startedAt FROM outputs WHERE writer NOT NULL',
    ).all(Date.now())
    for (const { copy } of open.filter(isGone)) {
      this.#sql(
        `UPDATE outputs SET writer = NULL, status = iif(status = 'running', 'interrupted', status) WHERE copy = ?`,
      ).run(copy)
    }
  }

  /** Deletes the discarded copies and gives their space back, in short steps. */
  *sweep(): Generator<void> {
    const discarded = this.#sql<{ copy: string }>('SELECT copy FROM outputs WHERE id IS NULL AND writer IS NULL').all()
    if (!discarded.length) return
    const deleteSome = this.#sql(
      'DELETE FROM output_blobs WHERE rowid IN (SELECT rowid FROM output_blobs WHERE copy = ? LIMIT ?)',
    )
    for (const { copy } of discarded) {
      while (deleteSome.run(copy, SWEEP_BLOBS).changes) yield
    }
    for (let free = this.#pragma('freelist_count'); free > 0; free -= SWEEP_PAGES) {
      this.#db.pragma(`incremental_vacuum(${SWEEP_PAGES})`)
      yield
    }
    // Last, so that a sweep that was cut short is taken up again.
    for (const { copy } of discarded) this.#sql('DELETE FROM outputs WHERE copy = ?').run(copy)
    // The file only shrinks when the log is moved into it.
    this.#db.pragma('wal_checkpoint(TRUNCATE)')
  }

  /** The last blob that starts at or before `offset`. */
  blobAt(copy: string, offset: number): StoredBlob | undefined {
    return this.#sql<StoredBlob>(`${BLOBS} AND start <= ? ORDER BY start DESC LIMIT 1`).get(copy, offset)
  }

  /** Up to `limit` blobs that start at or after `offset`. */
  blobsFrom(copy: string, offset: number, limit: number): StoredBlob[] {
    return this.#sql<StoredBlob>(`${BLOBS} AND start >= ? ORDER BY start LIMIT ?`).all(copy, offset, limit)
  }

  /** The start of the last blob that begins in an earlier line, which is the blob with the line break before `line`. */
  startBeforeLine(copy: string, line: number): number | undefined {
    return this.#sql<{ start: number }>(
      'SELECT start FROM output_blobs WHERE copy = ? AND line < ? ORDER BY line DESC, start DESC LIMIT 1',
    ).get(copy, line)?.start
  }

  /** The start of the first blob after `offset` that holds a marker. */
  startWithMarker(copy: string, offset: number): number | undefined {
    return this.#sql<{ start: number }>(
      'SELECT start FROM output_blobs WHERE copy = ? AND start > ? AND markers > 0 ORDER BY start LIMIT 1',
    ).get(copy, offset)?.start
  }

  #sql<Result = unknown>(source: string): Statement<unknown[], Result> {
    const statement = this.#statements.get(source) ?? this.#db.prepare(source)
    this.#statements.set(source, statement)
    return statement as Statement<unknown[], Result>
  }

  #pragma(name: string): number {
    return this.#db.pragma(name, { simple: true }) as number
  }

  /** Takes the write lock first: SQLite only waits for another process if the transaction has read nothing yet. */
  #transaction(work: () => void): void {
    this.#db.transaction(work).immediate()
  }
}
