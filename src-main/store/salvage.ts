// Copies what can still be read of a damaged database into a new one.
import Sqlite, { type Database } from 'better-sqlite3'
import { EntryStore } from './entries.ts'

/** Each table after those that it refers to, with what a row must meet to be of use. */
const TABLES = {
  settings: 'json_valid(value)',
  vault: 'true',
  scrubs: 'true',
  secret_history: 'true',
  triggers: 'json_valid(body)',
  runs: 'json_valid(body)',
  chats: 'json_valid(body)',
  entries: 'json_valid(body)',
  outputs: 'true',
  output_blobs: 'true',
}
/** Each failed read skips this much further than the last: some hundreds cross any table, and overshoot by 5%. */
const SKIP_GROWTH = 1.05
const ENTRIES_AT_ONCE = 1000

const COUNT_LOST_BYTES = `
  UPDATE outputs SET loss = 'disk', dropped_bytes = total_bytes - kept
  FROM (SELECT copy, (SELECT ifnull(sum(size), 0) FROM output_blobs WHERE copy = each.copy) AS kept FROM outputs each) sizes
  WHERE sizes.copy = outputs.copy AND kept < total_bytes - dropped_bytes`

/** The damaged file is only read. */
export function salvage(path: string, into: Database): void {
  const from = new Sqlite(path, { readonly: true })
  try {
    // Without this SQLite reads nothing of a file that was cut short.
    from.unsafeMode().pragma('writable_schema = ON')
    into.transaction(() => {
      for (const [table, condition] of Object.entries(TABLES)) copyTable(from, into, table, condition)
      into.exec(COUNT_LOST_BYTES)
      indexEntries(new EntryStore(into))
    })()
  } finally {
    from.close()
  }
}

function copyTable(from: Database, into: Database, table: string, condition: string): void {
  const columns = into.prepare('SELECT name FROM pragma_table_info(?)').pluck().all(table)
  const insert = into.prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`)
  const select = `SELECT rowid, ${columns} FROM ${table} WHERE rowid > ? AND ${condition} ORDER BY rowid`
  for (const row of readableRows(from, select)) {
    try {
      insert.run(row)
    } catch (error) {
      // A row that is garbled, or whose chat or output is lost, is left out. A full disk is another matter.
      if (!(error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_CONSTRAINT'))) throw error
    }
  }
}

/** Reads up to each damaged place, and then looks for the first row past it. */
function* readableRows(from: Database, select: string): Generator<unknown[]> {
  let after = -1
  for (let skip = 1; after < Number.MAX_SAFE_INTEGER; skip *= SKIP_GROWTH) {
    try {
      for (const [rowid, ...row] of from.prepare<[number], [number, ...unknown[]]>(select).raw().iterate(after)) {
        after = Math.max(after, rowid)
        skip = 1
        yield row
      }
      return
    } catch {
      after += Math.floor(skip)
    }
  }
}

function indexEntries(entries: EntryStore): void {
  let slice = entries.after(0, ENTRIES_AT_ONCE)
  for (; slice.length > 0; slice = entries.after(slice.at(-1)?.id ?? 0, ENTRIES_AT_ONCE)) {
    for (const entry of slice) entries.save(entry)
  }
}
