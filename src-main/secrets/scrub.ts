import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { Database } from 'better-sqlite3'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { Scrub, ScrubState, SecretEvents } from '../../src-preload/contract/secrets.ts'
import type { Masked } from '../../src-preload/contract/text.ts'
import { describeError } from '../logging/errors.ts'
import type { Logger } from '../logging/logger.ts'
import { Masker } from '../masking/masker.ts'
import { rewrite } from '../store/rewrite.ts'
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

interface Job {
  id: string
  name: Masked
  status: ScrubState
  /** The value, until the person confirms; from then on it is in the job's row. */
  secret?: SecretValue
  counting?: AbortController
}

/** Removes a value's past occurrences from everything that Sotto keeps: count, confirm, scrub. */
export class Scrubber {
  readonly #parts: Parts
  readonly #table: ScrubTable
  readonly #fileKey: FileKey
  readonly #jobs = new Map<string, Job>()
  /** Two scrubs at once would each write back what the other had removed. */
  #queue = Promise.resolve()

  constructor(parts: Parts) {
    this.#parts = parts
    this.#table = new ScrubTable(parts.db)
    this.#fileKey = new FileKey(join(parts.home, 'scrub.key'))
  }

  list(): Scrub[] {
    return [...this.#jobs.values()].map(({ id, name, status }) => ({ id, name, ...status }))
  }

  /** Counts the occurrences, and changes nothing. Like `start`, it reports a failure in the job's state. */
  async count(secret: SecretValue): Promise<void> {
    const counting = new AbortController()
    const name = this.#parts.masker.string(secret.label)
    const job = this.#add({ id: randomUUID(), name, status: { state: 'counting' }, secret, counting })
    await this.#attempt(job, async () => {
      const masker = maskerFor(secret)
      let matches = 0
      for (const target of this.#parts.targets) matches += await target.count(masker, counting.signal)
      return { state: 'counted', matches }
    })
  }

  /** Notes the scrub first, so that after a crash `resume` finishes it. */
  start(id: string): Promise<void> {
    const job = this.#jobs.get(id)
    if (job?.status.state !== 'counted' && job?.status.state !== 'failed') return this.#queue
    if (job.secret) {
      const sealedBy = this.#parts.keyring.lasting ? 'keyring' : 'file'
      this.#table.add({ id, name: job.name, sealed: this.#sealer(sealedBy).encrypt(job.secret.reveal()), sealedBy })
      job.secret = undefined
    }
    return this.#enqueue(job)
  }

  /** Finishes the scrubs that a crash or a quit cut short. */
  resume(): Promise<void> {
    for (const { id, name } of this.#table.all()) {
      void this.#enqueue(this.#add({ id, name, status: { state: 'running', share: 0 } }))
    }
    this.#dropUnusedKey()
    return this.#queue
  }

  /** Forgets a job that is not running, and leaves what it has not removed. */
  dismiss(id: string): void {
    const job = this.#jobs.get(id)
    if (!job || job.status.state === 'running') return
    job.counting?.abort()
    this.#forget(id)
    this.#jobs.delete(id)
    this.#parts.emit('scrub.changed', null)
  }

  #enqueue(job: Job): Promise<void> {
    this.#report(job, { state: 'running', share: 0 })
    this.#queue = this.#queue.then(() => this.#attempt(job, () => this.#scrub(job)))
    return this.#queue
  }

  async #scrub(job: Job): Promise<ScrubState> {
    const { db, targets } = this.#parts
    const { sealed, sealedBy } = this.#table.get(job.id)
    // The envelope makes the value known again after a restart, so that it does not come back while it is removed.
    const masker = maskerFor(new SecretValue(this.#sealer(sealedBy).decrypt(sealed), job.name))
    const steps = targets.length + 1
    for (const [index, target] of targets.entries()) {
      await target.scrub(masker, (share) => this.#progress(job, (index + share) / steps))
    }
    await rewrite(db)
    this.#forget(job.id)
    return { state: 'done' }
  }

  async #attempt(job: Job, work: () => Promise<ScrubState>): Promise<void> {
    try {
      this.#report(job, await work())
    } catch (error) {
      if (job.counting?.signal.aborted) return
      this.#parts.log.error('A scrub failed', error)
      this.#report(job, { state: 'failed', error: this.#parts.masker.string(describeError(error)) })
    }
  }

  #add(job: Job): Job {
    this.#jobs.set(job.id, job)
    this.#parts.emit('scrub.changed', null)
    return job
  }

  #forget(id: string): void {
    this.#table.delete(id)
    this.#dropUnusedKey()
  }

  #dropUnusedKey(): void {
    if (this.#table.all().length === 0) this.#fileKey.destroy()
  }

  #sealer(sealedBy: ScrubRow['sealedBy']): Omit<Keyring, 'lasting'> {
    return sealedBy === 'keyring' ? this.#parts.keyring : this.#fileKey
  }

  /** In whole percents, which bounds the number of events. */
  #progress(job: Job, exact: number): void {
    const share = Math.floor(exact * 100) / 100
    if (job.status.state === 'running' && share > job.status.share) this.#report(job, { state: 'running', share })
  }

  #report(job: Job, status: ScrubState): void {
    job.status = status
    this.#parts.emit('scrub.changed', null)
  }
}

function maskerFor(secret: SecretValue): Masker {
  const masker = new Masker({ shapes: false })
  masker.add({ value: secret.reveal(), label: { name: secret.label, source: 'a scrub' } })
  return masker
}
