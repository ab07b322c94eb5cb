import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Database } from 'better-sqlite3'

/** A write that comes during a rewrite all the same waits for it, however large the database. */
const PATIENCE_MS = 60 * 60 * 1000

const underWay = new WeakMap<Database, Promise<unknown>>()

/** Resolves when the rewrite ends, if there is one. Frequent writers wait for this, since a write would block the thread. */
export function rewriting(db: Database): Promise<unknown> | undefined {
  return underWay.get(db)
}

/**
 * Writes a database anew and empties its log, so that nothing deleted is left in either file. `secure_delete` is not
 * enough: when SQLite moves rows between pages, it leaves copies in the pages' unused middles.
 */
export async function rewrite(db: Database): Promise<void> {
  const timeout = db.pragma('busy_timeout', { simple: true })
  const checkpoint = db.pragma('wal_autocheckpoint', { simple: true })
  // A checkpoint here would copy the whole database on this thread, and make the worker's own checkpoint fail.
  db.exec(`PRAGMA busy_timeout = ${PATIENCE_MS}; PRAGMA wal_autocheckpoint = 0`)
  const { promise, resolve: end } = Promise.withResolvers<void>()
  underWay.set(db, promise)
  try {
    await once(new Worker(new URL('./rewrite.worker.ts', import.meta.url), { workerData: db.name }), 'exit')
  } finally {
    underWay.delete(db)
    end()
    if (db.open) db.exec(`PRAGMA busy_timeout = ${timeout}; PRAGMA wal_autocheckpoint = ${checkpoint}`)
  }
}
