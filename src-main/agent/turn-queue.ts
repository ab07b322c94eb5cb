import { randomUUID } from 'node:crypto'
import type { MaskedText } from '../../src-preload/contract/text.ts'
import { describeError } from '../logging/errors.ts'
import type { Logger } from '../logging/logger.ts'
import type { SecretScope } from '../secrets/scope.ts'
import type { Job } from './jobs.ts'
import { maskAgain } from './masked-text.ts'
import type { Turn } from './turn.ts'

export type TurnStatus = 'done' | 'failed' | 'stopped'

type Parts = Omit<Turn, 'secrets' | 'signal'> & {
  log: Logger
  onTurnEnd(status: TurnStatus): void
}

interface Queued {
  job: Job
  text: MaskedText
  /** Made with the job, since a secret pasted into it is held from then on. */
  secrets: SecretScope
}

/** Runs one chat's turns, one after another. */
export class TurnQueue {
  readonly #parts: Parts
  readonly #waiting = new Map<string, Queued>()
  #controller: AbortController | undefined
  #running: Promise<void> | undefined
  #closed = false

  constructor(parts: Parts) {
    this.#parts = parts
  }

  add(queued: Queued): void {
    this.#waiting.set(randomUUID(), queued)
    // It was on its way when the chat was deleted or the app began to quit. It is kept like the rest of the queue.
    if (this.#closed) this.#parts.transcript.change({ inTurn: true })
    if (this.#closed || this.#running) this.#publish()
    else this.#running = this.#drain()
  }

  remove(id: string): void {
    this.#waiting.get(id)?.secrets.end()
    this.#waiting.delete(id)
    this.#publish()
  }

  stop(): void {
    this.#controller?.abort()
  }

  /** Ends the turn and leaves the chat marked as in one, so that it comes back as interrupted, with its queue. */
  async close(): Promise<void> {
    this.#closed = true
    this.stop()
    await this.#running
  }

  async #drain(): Promise<void> {
    const { transcript } = this.#parts
    for (const [id, queued] of this.#waiting) {
      this.#waiting.delete(id)
      transcript.change({ inTurn: true, updatedAt: Date.now() })
      const running = this.#run(queued)
      // It leaves the saved queue only now that its entry is saved, so that a crash between the two can't lose it.
      if (transcript.record.queued.length > 0) this.#publish()
      const status = await running
      if (this.#closed) return
      this.#parts.onTurnEnd(status)
    }
    this.#running = undefined
    transcript.change({ inTurn: false, updatedAt: Date.now() })
  }

  async #run({ job, text, secrets }: Queued): Promise<TurnStatus> {
    const { transcript, masker, log } = this.#parts
    this.#controller = new AbortController()
    const { signal } = this.#controller
    try {
      await job.run({ ...this.#parts, secrets, signal }, maskAgain(text, masker))
      return signal.aborted ? 'stopped' : 'done'
    } catch (error) {
      if (signal.aborted) {
        if (!this.#closed) transcript.notify('stopped', 'Stopped.')
        return 'stopped'
      }
      log.warn('A turn failed.', error)
      transcript.notify('error', describeError(error))
      return 'failed'
    } finally {
      secrets.end()
    }
  }

  #publish(): void {
    const { transcript, masker } = this.#parts
    // Masked again, or a value that was scrubbed while it waited would be stored once more.
    transcript.change({ queued: [...this.#waiting].map(([id, { text }]) => ({ id, text: maskAgain(text, masker) })) })
  }
}
