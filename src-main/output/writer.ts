import type { MaskedChunk } from '../masking/masked.ts'
import type { OutputRecord, OutputStore, StoredBlob } from '../store/outputs.ts'
import { annotate, BlobBuilder } from './blob-builder.ts'
import { Encoder, encode } from './blobs.ts'
import { concat, countNewlines, emptyPassage, endOf, NEWLINE, type Passage, type StreamName } from './passage.ts'
import { type Ends, endsOf, PREVIEW_REACH } from './preview.ts'

/** What is kept of the end of an output that has passed its limit. */
const TAIL_BYTES = 1024 * 1024
/** A flood stops short of filling the disk: on a full one, not even its tail, its ending or the chat could be saved. */
const SPARED_DISK_BYTES = 16 * 1024 * 1024
/** Enough blobs to keep the compressor busy. With more, the command waits, which also frees the event loop. */
const MAX_WAITING_BLOBS = 4

export type Piece = [StreamName, MaskedChunk]

/**
 * Writes one copy of an output: full blobs are compressed on another thread and appended in order. Past the limit, or
 * once a write has failed, it only counts, and keeps the tail in memory until the end. A failure is never thrown.
 */
export class Writer {
  readonly record: OutputRecord
  /** No blob is appended that ends after this offset, apart from the tail. */
  limit = Infinity
  /** A draft is saved without its id, which `OutputStore.replace` gives it. */
  draft = false
  failure: unknown

  readonly #store: OutputStore
  readonly #builder = new BlobBuilder()
  readonly #encoder = new Encoder()
  #head = emptyPassage()
  #tail: Passage[] = []
  /** What the full blobs in the store come to. */
  readonly #saved = { end: 0, bytes: 0, diskBytes: 0 }
  #dropping = false
  #waiting: Promise<void>[] = []

  constructor(store: OutputStore, record: OutputRecord) {
    this.#store = store
    this.record = record
  }

  /** The offset after the last byte that will not change. */
  get end(): number {
    return endOf(this.#builder.open)
  }

  get behind(): boolean {
    return this.#waiting.length > MAX_WAITING_BLOBS
  }

  /** Resolves when there is room again. */
  async caughtUp(): Promise<void> {
    while (this.behind) await this.#waiting[0]
  }

  /** Resolves when the blobs that are full by now have been written. */
  async written(): Promise<void> {
    await this.#waiting.at(-1)
  }

  append(stream: StreamName, chunk: MaskedChunk): void {
    for (const passage of this.#builder.append(stream, chunk)) this.#seal(passage)
  }

  /** Leaves a gap of dropped bytes, so that what follows keeps its offsets and line numbers. */
  skip(bytes: number, newlines: number): void {
    const passage = this.#builder.skip(bytes, newlines)
    if (passage.bytes.length) this.#seal(passage)
    this.#tail = []
  }

  /** The first and the last bytes, with `open` after them. */
  ends(open: Piece[]): Ends {
    const last = this.#last(open)
    const from = endOf(last) - 2 * PREVIEW_REACH
    const tail = concat([...this.#tail, last].filter((each) => each === last || endOf(each) > from))
    const head = this.#head.bytes.length < PREVIEW_REACH && last.start === endOf(this.#head) ? [last] : []
    return endsOf(concat([this.#head, ...head]), tail)
  }

  /** Saves the growing last blob, with `open` after it. Returns false if it has to wait for the full ones or the store. */
  save(open: Piece[]): boolean {
    if (this.#waiting.length || this.#store.rewriting) return false
    const last = this.#last(open)
    this.#write(last, this.#dropping ? [] : [last], true)
    return true
  }

  /** Saves what is left, and returns whether it could. With `writing`, the copy still counts as this process's. */
  async finish(writing = false): Promise<boolean> {
    await this.written()
    await this.#store.rewriting
    this.#encoder.close()
    const last = this.#builder.open
    const rest = [...this.#tail.filter(({ start }) => start >= this.#saved.end), last]
    if (this.#write(last, rest, writing)) return true
    // The disk may still have room for the record, which says what was lost.
    this.#write(last, [], writing)
    return false
  }

  #last(open: Piece[]): Passage {
    const settled = this.#builder.open
    const last = { ...settled, marks: [...settled.marks], stderr: [...settled.stderr] }
    for (const [stream, chunk] of open) {
      annotate(last, stream, chunk)
      last.bytes = Buffer.concat([last.bytes, chunk.bytes])
    }
    return last
  }

  #seal(passage: Passage): void {
    if (passage.start === endOf(this.#head) && passage.start < PREVIEW_REACH) {
      // This copies the bytes, which are recycled later.
      this.#head = concat([this.#head, passage])
    }
    this.#tail.push(passage)
    const inTail = this.#tail.findIndex((each) => endOf(each) > endOf(passage) - TAIL_BYTES)
    for (const old of this.#tail.splice(0, inTail)) void this.written().then(() => this.#builder.recycle(old))
    if (endOf(passage) > this.limit) this.#dropping = true
    if (this.#dropping) return

    const { line } = this.#builder.open
    const written = Promise.all([this.#encoder.encode(passage), this.#waiting.at(-1)])
      .then(([blob]) => this.#appendBlob(blob, line - (passage.bytes.at(-1) === NEWLINE ? 1 : 0)))
      .catch((error) => this.#fail(error))
      .finally(() => void this.#waiting.shift())
    this.#waiting.push(written)
  }

  async #appendBlob(blob: StoredBlob, totalLines: number): Promise<void> {
    await this.#store.rewriting
    if (this.failure) return
    if (blob.start > 0 && this.#store.freeDiskBytes() < SPARED_DISK_BYTES) throw new Error('The disk is almost full.')
    const end = blob.start + blob.size
    this.#commit({ totalBytes: end, totalLines }, [blob], true)
    this.#saved.end = end
    this.#saved.bytes += blob.size
    this.#saved.diskBytes += diskBytesOf(blob)
  }

  #write(last: Passage, passages: Passage[], writing: boolean): boolean {
    const before = last.bytes.length ? last : this.#tail.at(-1)
    const unfinished = before && before.bytes.at(-1) !== NEWLINE ? 1 : 0
    const totals = { totalBytes: endOf(last), totalLines: last.line - 1 + countNewlines(last.bytes) + unfinished }
    try {
      this.#commit(totals, passages.filter(({ bytes }) => bytes.length).map(encode), writing)
      return true
    } catch (error) {
      this.#fail(error)
      this.#count(totals, [])
      return false
    }
  }

  #commit(totals: Totals, blobs: StoredBlob[], writing: boolean): void {
    this.#count(totals, blobs)
    this.#store.save(this.record, { draft: this.draft, writing }, this.#saved.end, blobs)
  }

  #count(totals: Totals, blobs: StoredBlob[]): void {
    const record = Object.assign(this.record, totals)
    record.droppedBytes = blobs.reduce((left, { size }) => left - size, totals.totalBytes - this.#saved.bytes)
    record.diskBytes = blobs.reduce((sum, blob) => sum + diskBytesOf(blob), this.#saved.diskBytes)
    if (this.#dropping && record.loss !== 'withheld') {
      record.loss = !record.droppedBytes ? null : this.failure ? 'disk' : 'limit'
    }
  }

  #fail(error: unknown): void {
    this.failure ??= error
    this.#dropping = true
  }
}

type Totals = Pick<OutputRecord, 'totalBytes' | 'totalLines'>

function diskBytesOf({ data, notes }: StoredBlob): number {
  return data.length + (notes?.length ?? 0)
}
