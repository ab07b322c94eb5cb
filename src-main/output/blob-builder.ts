import type { MaskedChunk } from '../masking/masked.ts'
import { BLOB_BYTES } from './blobs.ts'
import { MAX_COLOUR_LENGTH } from './colour.ts'
import {
  boundary,
  countNewlines,
  emptyPassage,
  endOf,
  NEWLINE,
  type Passage,
  type StreamName,
  slice,
} from './passage.ts'

/** Adds the marks and the stream of a chunk that is about to follow a passage. */
export function annotate(passage: Passage, stream: StreamName, { bytes, marks }: MaskedChunk): void {
  const start = endOf(passage)
  for (const mark of marks) passage.marks.push({ ...mark, at: start + mark.at })
  if (stream === 'stdout' || !bytes.length) return
  const last = passage.stderr.at(-1)
  if (last?.[1] === start) passage.stderr[passage.stderr.length - 1] = [last[0], start + bytes.length]
  else passage.stderr.push([start, start + bytes.length])
}

/** Gathers chunks into passages of a blob's size. Each ends with a line if it can, and else at a boundary. */
export class BlobBuilder {
  #buffer = Buffer.allocUnsafeSlow(BLOB_BYTES)
  readonly #spare: Buffer<ArrayBuffer>[] = []
  /** The passage that is being filled. */
  open = emptyPassage()

  /** Returns the passages that the chunk has filled. */
  append(stream: StreamName, chunk: MaskedChunk): Passage[] {
    annotate(this.open, stream, chunk)
    const full: Passage[] = []
    for (let from = 0; from < chunk.bytes.length; ) {
      if (this.open.bytes.length === BLOB_BYTES) full.push(this.#cut(this.#bestEnd()))
      const copied = chunk.bytes.copy(this.#buffer, this.open.bytes.length, from)
      this.open.bytes = this.#buffer.subarray(0, this.open.bytes.length + copied)
      from += copied
    }
    return full
  }

  /** Ends the open passage and returns it. The next one starts after this many bytes and line breaks. */
  skip(bytes: number, newlines: number): Passage {
    const passage = this.#cut(endOf(this.open))
    this.open.start += bytes
    this.open.line += newlines
    return passage
  }

  /** Takes back the memory of a passage that nothing reads any more, so that a flood makes no garbage. */
  recycle({ bytes }: Passage): void {
    this.#spare.push(Buffer.from(bytes.buffer as ArrayBuffer))
  }

  #bestEnd(): number {
    const afterLine = this.open.bytes.lastIndexOf(NEWLINE) + 1
    return afterLine ? this.open.start + afterLine : boundary(this.open, endOf(this.open) - MAX_COLOUR_LENGTH)
  }

  #cut(end: number): Passage {
    const { start, line, bytes, marks, stderr } = this.open
    const passage = slice(this.open, start, end)
    this.#buffer = this.#spare.pop() ?? Buffer.allocUnsafeSlow(BLOB_BYTES)
    this.open = {
      start: end,
      line: line + countNewlines(passage.bytes),
      bytes: this.#buffer.subarray(0, bytes.copy(this.#buffer, 0, end - start)),
      // These reach past the bytes while a chunk is being copied in.
      marks: marks.slice(passage.marks.length),
      stderr: stderr.filter((range) => range[1] > end).map((range) => [Math.max(range[0], end), range[1]]),
    }
    return passage
  }
}
