import { setImmediate } from 'node:timers/promises'
import type { Database } from 'better-sqlite3'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { SecretAction, SecretEvents, SecretRecord } from '../../src-preload/contract/secrets.ts'
import type { Masked } from '../../src-preload/contract/text.ts'
import type { Logger } from '../logging/logger.ts'
import { join, literal, slice } from '../masking/masked.ts'
import type { Masker } from '../masking/masker.ts'
import { HistoryTable } from '../store/secrets.ts'
import type { Scrubbable } from './scrub.ts'

/** As many records as the screen shows, and as a scrub reads without a pause. */
const PAGE = 200

/** Enough of a command to recognize it; the chat has the whole. */
const MAX_TEXT_LENGTH = 2000

/** Who took or used which secret, and when. It never sees a value. */
export class SecretHistory {
  readonly #table: HistoryTable
  readonly #masker: Masker
  readonly #log: Logger
  readonly #emit: Emit<SecretEvents>

  constructor({ db, masker, log, emit }: { db: Database; masker: Masker; log: Logger; emit: Emit<SecretEvents> }) {
    this.#table = new HistoryTable(db)
    this.#masker = masker
    this.#log = log
    this.#emit = emit
  }

  record(event: { name: string; action: SecretAction; destination?: string; pendingId?: string }): void {
    const destination = event.destination === undefined ? null : this.#brief(event.destination)
    const record = { at: Date.now(), name: this.#brief(event.name), action: event.action, destination }
    try {
      this.#table.add(record, event.pendingId ?? null)
    } catch (error) {
      // A full disk must not stand between a person and the only copy of a secret.
      this.#log.error('The history of secrets could not be written.', error)
    }
    this.#emit('secrets.changed', null)
  }

  recent(): SecretRecord[] {
    return this.#table.before(Infinity, PAGE)
  }

  of(pendingId: string): SecretRecord[] {
    return this.#table.of(pendingId)
  }

  readonly scrubbable: Scrubbable = {
    count: async (masker, signal) => {
      let matches = 0
      for await (const { name, destination } of this.#all()) {
        signal.throwIfAborted()
        matches += masker.text(name).marks.length + masker.text(destination ?? '').marks.length
      }
      return matches
    },
    scrub: async (masker) => {
      for await (const record of this.#all()) {
        const name = masker.string(record.name)
        const destination = record.destination && masker.string(record.destination)
        if (name === record.name && destination === record.destination) continue
        this.#table.reword({ id: record.id, name, destination })
      }
      this.#emit('secrets.changed', null)
    },
  }

  async *#all(): AsyncGenerator<SecretRecord> {
    for (let page = this.recent(); page.length > 0; page = this.#table.before(page.at(-1)?.id ?? 0, PAGE)) {
      yield* page
      await setImmediate()
    }
  }

  #brief(text: string): Masked {
    const masked = this.#masker.string(text)
    return masked.length > MAX_TEXT_LENGTH ? join([slice(masked, 0, MAX_TEXT_LENGTH), literal('…')]) : masked
  }
}
