import type { Database } from 'better-sqlite3'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { Chat, ChatEvents } from '../../src-preload/contract/chats.ts'
import type { AssistantBody, Entry, EntryBody, NoticeBody } from '../../src-preload/contract/entries.ts'
import type { MaskedText } from '../../src-preload/contract/text.ts'
import { describeError } from '../logging/errors.ts'
import type { Logger } from '../logging/logger.ts'
import type { Masker } from '../masking/masker.ts'
import type { ChatRecord, ChatStore } from '../store/chats.ts'
import type { EntryStore, Range } from '../store/entries.ts'
import { rewriting } from '../store/rewrite.ts'
import { concat } from './masked-text.ts'

/** A crash loses at most this much of a reply that was streaming. */
const SAVE_STREAM_EVERY_MS = 1000
const PAGE_ENTRIES = 100

export interface TranscriptParts {
  db: Database
  store: ChatStore
  entries: EntryStore
  masker: Masker
  log: Logger
  emit: Emit<ChatEvents>
}

/** One chat's record and entries. Every change is shown in the window and then saved. */
export class Transcript {
  record: ChatRecord
  readonly #parts: TranscriptParts
  /** Entries that are newer here than on disk: a reply that is streaming, or anything while it can't be written. */
  readonly #unsaved = new Map<number, Entry>()
  #savedAt = 0
  #diskFailing = false
  /** The entries that have an approval or a question open. */
  readonly #waiting = new Set<number>()
  #deleted = false

  constructor(parts: TranscriptParts, record: ChatRecord) {
    this.#parts = parts
    this.record = record
  }

  get chat(): Chat {
    const { inTurn, sawPlaceholder: _, ...chat } = this.record
    return { ...chat, state: this.#waiting.size > 0 ? 'waiting' : inTurn ? 'working' : 'idle' }
  }

  change(changes: Partial<ChatRecord>): void {
    if (this.#deleted) return
    this.record = { ...this.record, ...changes }
    this.#parts.emit('chats.changed', this.chat)
    this.#save(() => this.#parts.store.save(this.record))
  }

  /** From now on the model might write a placeholder back. */
  notePlaceholder(): void {
    if (!this.record.sawPlaceholder) this.change({ sawPlaceholder: true })
  }

  /** Shows the chat as waiting for the person until `answer` settles. */
  async waitFor<T>(entryId: number, answer: Promise<T>): Promise<T> {
    this.#waiting.add(entryId)
    this.change({})
    try {
      return await answer
    } finally {
      this.#waiting.delete(entryId)
      this.change({})
    }
  }

  add(body: EntryBody): number {
    const id = this.#parts.entries.nextId()
    this.#put({ ...body, id, chatId: this.record.id, at: Date.now() })
    return id
  }

  notify(notice: NoticeBody['notice'], text: string): void {
    this.add({ kind: 'notice', notice, text: this.#parts.masker.string(text) })
  }

  update<Body extends EntryBody>(id: number, changes: (entry: Body) => Partial<Body>): void {
    const entry = this.#get<Body>(id)
    if (entry) this.#put({ ...entry, ...changes(entry) })
  }

  /** Adds to a streaming reply. The window gets only what is new. */
  append(id: number, part: 'text' | 'reasoning', text: MaskedText): void {
    const entry = this.#get<AssistantBody>(id)
    if (!entry || !text.text) return
    this.#unsaved.set(id, { ...entry, [part]: concat([entry[part], text]) })
    this.#parts.emit('chats.delta', { chatId: entry.chatId, entryId: id, part, text })
    if (Date.now() - this.#savedAt > SAVE_STREAM_EVERY_MS) this.flush()
  }

  entries(range: Range = {}): Entry[] {
    const { from = 0, before = Infinity } = range
    const unsaved = [...this.#unsaved.values()].filter(({ id }) => id >= from && id < before)
    const saved = this.#parts.entries.range(this.record.id, range).filter(({ id }) => !this.#unsaved.has(id))
    return [...saved, ...unsaved].sort((a, b) => a.id - b.id)
  }

  /** The newest entry with this value in this field. */
  latest(field: 'kind' | 'notice', value: string, before?: number): Entry | undefined {
    const unsaved = [...this.#unsaved.values()].findLast(
      (entry) => entry.id < (before ?? Infinity) && Reflect.get(entry, field) === value,
    )
    return unsaved ?? this.#parts.entries.latest(this.record.id, field, value, before)
  }

  /** The newest entries before `before`, reaching back to `from` and to any entry that waits for the person. */
  page({ before, from = Infinity }: Range): { entries: Entry[]; hasEarlier: boolean } {
    const newest = this.entries({ before, limit: PAGE_ENTRIES })
    const oldest = Math.min(from, ...this.#waiting)
    const entries = oldest < (newest[0]?.id ?? 0) ? this.entries({ before, from: oldest }) : newest
    for (const entry of entries) {
      // A crash can leave a background command's approval in a chat that had no turn to recover.
      if (entry.kind === 'tool' && !this.#waiting.has(entry.id)) entry.approval &&= undefined
    }
    return { entries, hasEarlier: this.entries({ before: entries[0]?.id ?? 0, limit: 1 }).length > 0 }
  }

  flush(): void {
    this.#save(() => {
      for (const entry of this.#unsaved.values()) {
        this.#parts.entries.save(entry)
        this.#unsaved.delete(entry.id)
      }
      this.#diskFailing = false
    })
    this.#savedAt = Date.now()
  }

  delete(): void {
    this.#parts.store.delete(this.record.id)
    this.#deleted = true
    this.#parts.emit('chats.deleted', { chatId: this.record.id })
  }

  #get<Body extends EntryBody>(id: number): Entry<Body> | undefined {
    return (this.#unsaved.get(id) ?? this.#parts.entries.get(id)) as Entry<Body> | undefined
  }

  #put(entry: Entry): void {
    if (this.#deleted) return
    this.#unsaved.set(entry.id, entry)
    this.#parts.emit('chats.entry', entry)
    this.flush()
  }

  #save(write: () => void): void {
    const wait = rewriting(this.#parts.db)
    try {
      if (wait) void wait.then(() => this.#save(write))
      else if (!this.#deleted) write()
    } catch (error) {
      if (this.#diskFailing) return
      this.#diskFailing = true
      this.#parts.log.error('A chat could not be saved.', error)
      this.notify('error', `This chat can't be saved (${describeError(error)}). It is kept in memory until it can.`)
    }
  }
}
