import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { Database } from 'better-sqlite3'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { ScrubStatus, SecretEvents } from '../../src-preload/contract/secrets.ts'
import type { Masked } from '../../src-preload/contract/text.ts'
import { describeError } from '../logging/errors.ts'
import type { Logger } from '../logging/logger.ts'
import { Masker } from '../masking/masker.ts'
import { purge } from '../store/database.ts'
import { type ScrubRow, ScrubTable } from '../store/secrets.ts'
import { SecretValue } from './envelope.ts'
import { FileKey } from './file-key.ts'
import type { Keyring } from './keyring.ts'

/** Something that keeps text. `masker` knows just the value to remove. Both methods work in short slices. */
export interface Scrubbable {
  count(masker: Masker, signal: AbortSignal): Promise<number>
  /** It may be cut short by a crash at any point, and is then run again from the start. */
  scrub(masker: Masker, progress: (share: number) => void): Promise<void>
}

interface Parts {
  home: string
  db: Database
  masker: Masker
  keyring: Keyring
  log: Logger
  emit: Emit<SecretEvents>
  targets: Scrubbable[]
}

/** Removes a value's past occurrences from everything that Sotto keeps. */
export class Scrubber {
  readonly #parts: Parts
  readonly #table: ScrubTable
  readonly #fileKey: FileKey
  /** Counted, and waiting for the person's answer. */
  readonly #counted = new Map<string, SecretValue>()
  #queue = Promise.resolve()
  #status: ScrubStatus = { state: 'idle' }

  constructor(parts: Parts) {
    this.#parts = parts
    this.#table = new ScrubTable(parts.db)
    this.#fileKey = new FileKey(join(parts.home, 'scrub.key'))
  }

  get status(): ScrubStatus {
    return this.#status
  }

  /** Counts the occurrences. Nothing changes until `confirm` gets the id. */
  async count(secret: SecretValue, signal: AbortSignal): Promise<{ scrubId: string; matches: number }> {
    const masker = maskerFor(secret)
    let matches = 0
    for (const target of this.#parts.targets) matches += await target.count(masker, signal)
    const scrubId = randomUUID()
    this.#counted.set(scrubId, secret)
    return { scrubId, matches }
  }

  decline(scrubId: string): void {
    this.#counted.delete(scrubId)
  }

  /** Notes the scrub, so that it outlives a crash, and runs it. How it ended is in `status`. */
  confirm(scrubId: string): Promise<void> {
    const secret = this.#counted.get(scrubId)
    if (!secret) throw new Error('That count is no longer current. Add the secret again.')
    const sealedBy = this.#parts.keyring.lasting ? 'keyring' : 'file'
    const sealed = this.#sealer(sealedBy).encrypt(secret.reveal())
    this.#table.add({ id: scrubId, name: this.#parts.masker.string(secret.label), sealed, sealedBy })
    this.#counted.delete(scrubId)
    return this.resume()
  }

  /** Runs every scrub that was confirmed and has not finished. */
  resume(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#runAll()).catch((error) => this.#parts.log.error('Scrub failed', error))
    return this.#queue
  }

  async #runAll(): Promise<void> {
    let failure: ScrubStatus | undefined
    for (const row of this.#table.all()) {
      try {
        await this.#run(row)
      } catch (error) {
        failure = { state: 'failed', name: row.name, error: this.#parts.masker.string(describeError(error)) }
      }
    }
    if (failure) this.#report(failure)
    if (this.#table.all().length === 0) this.#fileKey.destroy()
  }

  async #run({ id, name, sealed, sealedBy }: ScrubRow): Promise<void> {
    const { db, targets } = this.#parts
    this.#progress(name, 0)
    // The envelope makes the value known again after a restart, so that it does not come back while it is removed.
    const masker = maskerFor(new SecretValue(this.#sealer(sealedBy).decrypt(sealed), name))
    for (const [index, target] of targets.entries()) {
      await target.scrub(masker, (share) => this.#progress(name, (index + share) / targets.length))
    }
    // Twice: the note may go only when the old bytes have, and then its own bytes must go too.
    purge(db)
    this.#table.delete(id)
    purge(db)
    this.#report({ state: 'done', name })
  }

  #sealer(sealedBy: ScrubRow['sealedBy']): Omit<Keyring, 'lasting'> {
    return sealedBy === 'keyring' ? this.#parts.keyring : this.#fileKey
  }

  /** In whole percents, which bounds the number of events. */
  #progress(name: Masked, exact: number): void {
    const share = Math.floor(exact * 100) / 100
    if (this.#status.state !== 'running' || this.#status.share !== share)
      this.#report({ state: 'running', name, share })
  }

  #report(status: ScrubStatus): void {
    this.#status = status
    this.#parts.emit('scrub.changed', null)
  }
}

function maskerFor(secret: SecretValue): Masker {
  const masker = new Masker()
  masker.add({ value: secret.reveal(), label: { name: secret.label, source: 'a scrub' } })
  return masker
}
