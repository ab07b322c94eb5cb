import type { OutputRecord, OutputStore, StoredBlob } from '../store/outputs.ts'
import { passageOf } from './blobs.ts'
import { concat, countNewlines, endOf, NEWLINE, type Passage } from './passage.ts'
import { type Ends, endsOf, PREVIEW_REACH } from './preview.ts'

/** Lines are counted in blocks of this size on the way to one, since a blob may hold a hundred thousand. */
const COUNTING_BLOCK = 4096

/** Finds places in one saved output. Each step reads one blob through an index, however large the output is. */
export class Reader {
  readonly #store: OutputStore
  readonly #record: OutputRecord
  /** Finding a line and then reading from it need the same blob. */
  #latest: Passage | undefined

  constructor(store: OutputStore, record: OutputRecord) {
    this.#store = store
    this.#record = record
  }

  /** The blob that holds `offset`, or else the last one before it. */
  at(offset: number): Passage | undefined {
    if (this.#latest && this.#latest.start <= offset && offset < endOf(this.#latest)) return this.#latest
    const blob = this.#store.blobAt(this.#record.copy, offset)
    this.#latest = blob && passageOf(blob)
    return this.#latest
  }

  /** The blob that holds `offset` and those after it. Where bytes were dropped, one starts after the end of another. */
  *from(offset: number): Generator<Passage> {
    const first = this.at(offset)
    if (first && offset < endOf(first)) yield first
    for (let next = first ? endOf(first) : 0; ; ) {
      const [blob] = this.blobs(next, 1)
      if (!blob) return
      next = blob.start + blob.size
      yield passageOf(blob)
    }
  }

  /** Up to `limit` blobs from the one that starts at `offset`, still compressed. */
  blobs(offset: number, limit: number): StoredBlob[] {
    const blobs = this.#store.blobsFrom(this.#record.copy, offset, limit)
    if (!this.#record.diskBytes || this.#store.get(this.#record.id)?.copy === this.#record.copy) return blobs
    throw new Error(`Output ${this.#record.id} was deleted or rewritten while it was being read.`)
  }

  /** Whole blobs that hold `size` bytes from `offset` on, or from the first kept byte after it. It stops at a gap. */
  span(offset: number, size: number): Passage | undefined {
    const passages: Passage[] = []
    for (const passage of this.from(offset)) {
      const [first = passage] = passages
      if (passages.length && passage.start !== endOf(passages.at(-1) ?? first)) break
      passages.push(passage)
      if (endOf(passage) >= Math.max(offset, first.start) + size) break
    }
    return passages.length ? concat(passages) : undefined
  }

  ends(): Ends {
    const last = this.at(Infinity)
    const before = last && last.bytes.length < PREVIEW_REACH ? this.at(last.start - 1) : undefined
    const tail = last ? (before && endOf(before) === last.start ? [before, last] : [last]) : []
    return endsOf(this.span(0, PREVIEW_REACH) ?? concat([]), concat(tail))
  }

  /** The offset where a line starts. For one that was dropped it is that of the gap, and for one too high, the end. */
  findLine(line: number): number {
    const start = this.#store.startBeforeLine(this.#record.copy, line)
    const passage = start === undefined ? undefined : this.at(start)
    return passage ? passage.start + afterNewlines(passage.bytes, line - passage.line) : 0
  }

  /** The offset of the first marker at or after `offset`. */
  findMarker(offset: number): number | undefined {
    const near = this.at(offset)?.marks.find(({ at }) => at >= offset)
    if (near) return near.at
    const start = this.#store.startWithMarker(this.#record.copy, offset)
    return start === undefined ? undefined : this.at(start)?.marks[0]?.at
  }
}

/** The index after this many line breaks, or the length if there are fewer. */
function afterNewlines(bytes: Buffer, count: number): number {
  let at = 0
  let left = count
  for (; at < bytes.length; at += COUNTING_BLOCK) {
    const inBlock = countNewlines(bytes.subarray(at, at + COUNTING_BLOCK))
    if (inBlock >= left) break
    left -= inBlock
  }
  for (; left > 0 && at < bytes.length; left--) at = bytes.indexOf(NEWLINE, at) + 1
  return Math.min(at, bytes.length)
}
