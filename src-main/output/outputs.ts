import { randomBytes } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { OutputEvents, OutputInfo, SearchProgress } from '../../src-preload/contract/outputs.ts'
import type { Logger } from '../logging/logger.ts'
import { slice as sliceText } from '../masking/masked.ts'
import type { Masker } from '../masking/masker.ts'
import type { Scrubbable } from '../secrets/scrub.ts'
import { type OutputRecord, OutputStore } from '../store/outputs.ts'
import { Capture, type CaptureOptions } from './capture.ts'
import { infoOf } from './info.ts'
import { type Page, type PageRequest, pageOf } from './page.ts'
import { type Passage, slice } from './passage.ts'
import type { Ends } from './preview.ts'
import { Reader } from './reader.ts'
import { newCopy } from './rewrite.ts'
import { type SearchRequest, search } from './search.ts'
import { Upkeep } from './upkeep.ts'
import { Writer } from './writer.ts'

const GiB = 1024 ** 3
const LIMITS = { oneOutput: GiB, allOutputs: 5 * GiB }
/** The command only names an output, and is saved and sent with each change. A script can have a megabyte. */
const MAX_COMMAND_LENGTH = 4096

interface Parts {
  db: Database
  masker: Masker
  log: Logger
  emit?: Emit<OutputEvents>
  limits?: typeof LIMITS
}

/** Every retained output. Where a method takes a `chatId`, the output of another chat is as unknown as a wrong id. */
export class Outputs {
  readonly scrubbable: Scrubbable
  readonly #parts: Parts
  readonly #store: OutputStore
  readonly #upkeep: Upkeep
  /** The running captures, and ended ones that the disk had no room for, whose previews are only here. */
  readonly #captures = new Map<string, Capture>()

  constructor(parts: Parts) {
    this.#parts = parts
    this.#store = new OutputStore(parts.db)
    this.#upkeep = new Upkeep({ store: this.#store, captures: this.#captures, changed: (id) => this.#changed(id) })
    this.scrubbable = this.#upkeep
  }

  open(options: CaptureOptions): Capture {
    const { masker, log, limits = LIMITS } = this.#parts
    const id = `out_${randomBytes(5).toString('hex')}`
    const command = sliceText(masker.string(options.command), 0, MAX_COMMAND_LENGTH)
    const writer = new Writer(this.#store, {
      ...{ id, copy: newCopy(), chatId: options.chatId, command, pinned: 0 },
      ...{ status: 'running', startedAt: Date.now(), endedAt: null, exitCode: null, signal: null },
      ...{ totalBytes: 0, totalLines: 0, droppedBytes: 0, loss: null, diskBytes: 0 },
    })
    writer.limit = limits.oneOutput
    writer.save([])
    const watcher = {
      changed: () => this.#changed(id),
      failed: (message: string, error: unknown) => log.error(message, error),
      ended: async (saved: boolean) => {
        if (saved) this.#captures.delete(id)
        this.#changed(id)
        await this.#upkeep.makeRoom(limits.allOutputs).catch((error) => log.warn('Old outputs were not shrunk', error))
      },
    }
    const capture = new Capture({ masker, writer, options, watcher })
    this.#captures.set(id, capture)
    this.#changed(id)
    return capture
  }

  has(id: string): boolean {
    return this.#captures.has(id) || this.#store.get(id) !== undefined
  }

  info(id: string, chatId?: string): OutputInfo {
    return infoOf(this.#record(id, chatId))
  }

  /** Newest first. */
  list(limit?: number, skip?: number): OutputInfo[] {
    return this.#store.list(limit, skip).map((record) => infoOf(this.#current(record)))
  }

  usage(): { count: number; diskBytes: number } {
    return this.#store.usage()
  }

  reader(id: string, chatId?: string): Reader {
    return new Reader(this.#store, this.#record(id, chatId))
  }

  /** The first and last bytes. Those of a running command come from memory, and so go on past the limit. */
  ends(id: string): Ends {
    return this.#captures.get(id)?.ends() ?? this.reader(id).ends()
  }

  page(id: string, request: PageRequest, chatId?: string): Page {
    this.#captures.get(id)?.save()
    const record = this.#record(id, chatId)
    return pageOf(new Reader(this.#store, record), infoOf(record), request, this.#captures.get(id)?.settledBytes)
  }

  /** The kept bytes of a range of lines, as they are, blob by blob. Both ends count, and lines count from 1. */
  *lines(id: string, first = 1, last = Infinity): Generator<Passage> {
    this.#captures.get(id)?.save()
    const reader = this.reader(id)
    const [from, to] = [reader.findLine(first), last === Infinity ? last : reader.findLine(last + 1)]
    for (const passage of reader.from(from)) {
      if (passage.start >= to) return
      yield slice(passage, from, to)
    }
  }

  search(id: string, request: SearchRequest, signal?: AbortSignal): AsyncGenerator<SearchProgress> {
    this.#captures.get(id)?.save()
    return search(this.reader(id), this.info(id).totalBytes, request, signal)
  }

  /** A pinned output is never shrunk to make room. */
  pin(id: string, pinned: boolean): void {
    this.#store.setPinned(this.#record(id).id, pinned)
    this.#changed(id)
  }

  /** Resolves when the disk space is back. */
  async delete(id: string): Promise<void> {
    const record = this.#record(id)
    if (record.status === 'running')
      throw new Error('This command is still running. Stop it before deleting its output.')
    await this.#delete([record])
  }

  async deleteChat(chatId: string): Promise<void> {
    const records = this.#store.ofChat(chatId)
    await Promise.all(records.map(({ id }) => this.#captures.get(id)?.end({ exitCode: null, cut: 'stopped' })))
    await this.#delete(this.#store.ofChat(chatId))
  }

  /** Marks what a crash left open as interrupted, and goes on with deleting what it left half deleted. */
  recover(): void {
    this.#upkeep.recover().catch((error) => this.#parts.log.warn('Outputs were not tidied after a crash', error))
  }

  /** Saves what running commands have printed so far. */
  close(): void {
    for (const capture of this.#captures.values()) capture.save()
  }

  async #delete(records: OutputRecord[]): Promise<void> {
    for (const { id, copy } of records) {
      this.#store.discard(copy)
      this.#captures.delete(id)
      this.#changed(id)
    }
    await this.#upkeep.sweep()
  }

  #record(id: string, chatId?: string): OutputRecord {
    const saved = this.#store.get(id)
    const record = saved ? this.#current(saved) : this.#captures.get(id)?.record
    if (record && (chatId === undefined || record.chatId === chatId)) return record
    throw new Error(`Unknown output id "${id.slice(0, 40)}": it was deleted, or is not from this chat.`)
  }

  /** Memory knows better than the database only when the disk was full, and never about the pin. */
  #current(saved: OutputRecord): OutputRecord {
    const live = this.#captures.get(saved.id)?.record
    return live?.loss ? { ...live, pinned: saved.pinned } : saved
  }

  #changed(id: string): void {
    this.#parts.emit?.('outputs.changed', { id })
  }
}
