import type { Database } from 'better-sqlite3'
import type { Entry, EntryBody } from '../../src-preload/contract/entries.ts'
import type { Masked, MaskedJson } from '../../src-preload/contract/text.ts'
import { stored } from '../masking/masked.ts'

const MAX_MATCHES = 50
const NO_BOUND = Number.MAX_SAFE_INTEGER

interface Row {
  id: number
  chatId: string
  at: number
  body: string
}

export interface Range {
  from?: number
  before?: number
  limit?: number
}

export interface EntryMatch {
  chatId: string
  entryId: number
  snippet: Masked
}

/** The transcripts of all chats, and their full-text index. */
export class EntryStore {
  readonly #db: Database
  #newestId: number

  constructor(db: Database) {
    this.#db = db
    this.#newestId = db.prepare<[], number>('SELECT max(id) FROM entries').pluck().get() ?? 0
  }

  get newestId(): number {
    return this.#newestId
  }

  /** Ids are counted here, so that an entry can be shown even while the disk refuses it. */
  nextId(): number {
    return ++this.#newestId
  }

  save({ id, chatId, at, ...body }: Entry): void {
    this.#db.transaction(() => {
      this.#db
        .prepare('INSERT INTO entries VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body')
        .run(id, chatId, at, JSON.stringify(body))
      this.#index(id, body)
    })()
  }

  get(id: number): Entry | undefined {
    return this.#select('id = ?', id)[0]
  }

  /** The newest `limit` entries of a chat whose ids are at least `from` and below `before`, oldest first. */
  range(chatId: string, { from = 0, before = NO_BOUND, limit = NO_BOUND }: Range): Entry[] {
    const where = 'chat_id = ? AND id >= ? AND id < ? ORDER BY id DESC LIMIT ?'
    return this.#select(where, chatId, from, before, limit).reverse()
  }

  /** The newest entry whose body has this value in this field. */
  latest(chatId: string, field: 'kind' | 'notice', value: string, before = NO_BOUND): Entry | undefined {
    const where = 'chat_id = ? AND id < ? AND body ->> ? = ? ORDER BY id DESC LIMIT 1'
    return this.#select(where, chatId, before, field, value)[0]
  }

  /** The newest `limit` calls of a chat that have an output, oldest first. */
  withOutput(chatId: string, limit: number): Entry[] {
    const where = "chat_id = ? AND body ->> '$.display.outputId' NOTNULL ORDER BY id DESC LIMIT ?"
    return this.#select(where, chatId, limit).reverse()
  }

  /** Entries that are stored as running, streaming or waiting for an approval. */
  unfinished(chatId: string): Entry[] {
    const open = "body ->> 'status' = 'running' OR body ->> 'streaming' OR body -> 'approval' NOTNULL"
    return this.#select(`chat_id = ? AND (${open})`, chatId)
  }

  /** The entries of all chats that follow an id, for work that must see every one. */
  after(id: number, limit: number): Entry[] {
    return this.#select('id > ? ORDER BY id LIMIT ?', id, limit)
  }

  /** The newest entries that hold every word of `query`; the last word may be unfinished. */
  search(query: string): EntryMatch[] {
    // Quoted, a word is text to FTS5 whatever it holds.
    const words = query.match(/[^\s\0]+/g)?.map((word) => `"${word.replaceAll('"', '""')}"`)
    if (!words) return []
    const matches = this.#db
      .prepare(
        `SELECT chat_id AS chatId, entries.id AS entryId, snippet(entry_search, 0, '', '', '…', 16) AS snippet
         FROM entry_search JOIN entries ON entries.id = entry_search.rowid
         WHERE entry_search MATCH ? ORDER BY entry_search.rowid DESC LIMIT ?`,
      )
      .all(`${words.join(' ')}*`, MAX_MATCHES)
    return stored<EntryMatch[]>(matches)
  }

  #select(where: string, ...parameters: unknown[]): Entry[] {
    return this.#db
      .prepare<unknown[], Row>(`SELECT id, chat_id AS chatId, at, json(body) AS body FROM entries WHERE ${where}`)
      .all(...parameters)
      .map(({ body, ...row }) => stored<Entry>({ ...JSON.parse(body), ...row }))
  }

  #index(id: number, body: EntryBody): void {
    const text = searchableText(body)
    const indexed = this.#db.prepare('SELECT text FROM entry_search WHERE rowid = ?').pluck().get(id) ?? ''
    if (text === indexed) return
    this.#db.prepare('INSERT OR REPLACE INTO entry_search (rowid, text) VALUES (?, ?)').run(id, text)
  }
}

/** What was said and what was asked of tools. What tools print has its own search. */
function searchableText(body: EntryBody): string {
  if (body.kind === 'tool') return stringsIn(body.args).join(' ')
  if (body.kind === 'notice' || (body.kind === 'assistant' && body.streaming)) return ''
  return body.text.text
}

function stringsIn(value: MaskedJson): string[] {
  if (typeof value === 'string') return [value]
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : []
}
