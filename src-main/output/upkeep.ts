import { uptime } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import type { Masker } from '../masking/masker.ts'
import type { Scrubbable } from '../secrets/scrub.ts'
import type { OutputRecord, OutputStore } from '../store/outputs.ts'
import { passageOf } from './blobs.ts'
import type { Capture } from './capture.ts'
import { byStream, chunkOf, endOf, type Passage } from './passage.ts'
import { PREVIEW_REACH, shownParts } from './preview.ts'
import { Reader } from './reader.ts'
import { rewrite, type Transform } from './rewrite.ts'
import { Remasker } from './scrub.ts'
import type { Writer } from './writer.ts'

const UNCHANGED: Transform = {
  write: (passage) => byStream(passage).map(([stream, run]) => [stream, chunkOf(run)]),
  end: () => [],
}

interface Parts {
  store: OutputStore
  captures: Map<string, Capture>
  changed(id: string): void
}

/** The slow work on saved outputs: shrinking, scrubbing and sweeping. One job runs at a time, in short slices. */
export class Upkeep implements Scrubbable {
  readonly #store: OutputStore
  readonly #parts: Parts
  #last: Promise<unknown> = Promise.resolve()

  constructor(parts: Parts) {
    this.#store = parts.store
    this.#parts = parts
  }

  async recover(): Promise<void> {
    this.#store.interrupt(isGone)
    await this.sweep()
  }

  sweep(): Promise<void> {
    return this.#inTurn(() => this.#sweep())
  }

  /** Shrinks the oldest unpinned outputs to their previews until all of them take at most `limit` bytes of disk. */
  async makeRoom(limit: number): Promise<void> {
    if (this.#store.fileBytes() <= limit || this.#store.usage().diskBytes <= limit) return
    await this.#inTurn(async () => {
      while (this.#store.usage().diskBytes > limit) {
        const record = this.#store.oldestOver(2 * PREVIEW_REACH)
        if (!record) break
        const kept = shownParts(new Reader(this.#store, record).ends()).filter((part) => part !== undefined)
        await (await rewrite(this.#store, { ...record, loss: 'shrunk' }, kept, UNCHANGED)).finish()
        this.#parts.changed(record.id)
      }
      await this.#sweep()
    })
  }

  count(masker: Masker, signal: AbortSignal): Promise<number> {
    return this.#inTurn(async () => {
      let count = 0
      for (const { id } of this.#store.list()) count += await this.#count(id, masker, () => signal.throwIfAborted())
      return count
    })
  }

  scrub(masker: Masker, progress: (share: number) => void): Promise<void> {
    return this.#inTurn(async () => {
      const records = this.#store.list()
      const total = records.reduce((sum, { totalBytes }) => sum + totalBytes, 1)
      let done = 0
      let elsewhere = false
      for (const { id, totalBytes } of records) {
        // Each output is read twice at most: to see whether it holds the value, and to rewrite it.
        const report = (bytes: number): void => progress(Math.min((done + bytes / 2) / total, 1))
        // A command that has passed the limit has its tail in memory, where counting does not look.
        const found = this.#parts.captures.get(id)?.record.loss || (await this.#count(id, masker, report))
        if (found && this.#runsElsewhere(id)) elsewhere = true
        else if (found) await this.#scrub(id, masker, (end) => report(totalBytes + end))
        done += totalBytes
      }
      await this.#sweep()
      if (elsewhere) throw new Error('It is in the output of a `sotto` command that is still running. End that first.')
    })
  }

  /** Only the process that is writing an output can move it to a new copy. */
  #runsElsewhere(id: string): boolean {
    return !this.#parts.captures.has(id) && this.#store.get(id)?.status === 'running'
  }

  async #count(id: string, masker: Masker, onRead: (end: number) => void): Promise<number> {
    await this.#parts.captures.get(id)?.flush()
    const record = this.#store.get(id)
    if (!record) return 0
    const remasker = new Remasker(masker)
    for (const passage of this.#passages(record, onRead)) {
      Array.from(remasker.write(passage))
      await setImmediate()
    }
    Array.from(remasker.end())
    return remasker.found + masker.text(record.command).marks.length
  }

  async #scrub(id: string, masker: Masker, onRead: (end: number) => void): Promise<void> {
    const work = async (): Promise<Writer | undefined> => {
      const record = this.#store.get(id)
      if (!record) return undefined
      const scrubbed = { ...record, command: masker.string(record.command) }
      return rewrite(this.#store, scrubbed, this.#passages(record, onRead), new Remasker(masker))
    }
    const capture = this.#parts.captures.get(id)
    if (capture) await capture.rewrite(work)
    else await (await work())?.finish()
    this.#parts.changed(id)
  }

  *#passages(record: OutputRecord, onRead: (end: number) => void): Generator<Passage> {
    for (let offset = 0; ; ) {
      const [blob] = this.#store.blobsFrom(record.copy, offset, 1)
      if (!blob) return
      const passage = passageOf(blob)
      yield passage
      offset = endOf(passage)
      onRead(offset)
    }
  }

  async #sweep(): Promise<void> {
    if (!this.#store.isOpen) return
    for (const _step of this.#store.sweep()) {
      await setImmediate()
      if (!this.#store.isOpen) return
    }
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#last.then(job)
    this.#last = Promise.allSettled([result])
    return result
  }
}

/** A process id says nothing if the output is older than the last boot, or than this process where the id is its own. */
function isGone({ pid, startedAt }: { pid: number; startedAt: number }): boolean {
  const age = pid === process.pid ? process.uptime() : uptime()
  if (startedAt < Date.now() - age * 1000) return true
  try {
    process.kill(pid, 0)
    return false
  } catch {
    return true
  }
}
