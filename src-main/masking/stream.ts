import { type Label, MARKER, type Mark } from '../../src-preload/contract/text.ts'
import { fromBytes } from './byte-class.ts'
import type { MaskedBytes, MaskedChunk } from './masked.ts'
import type { Ending, Span } from './scan.ts'
import { type Rules, Search } from './search.ts'

export interface MaskOptions {
  /** Called for a value that was found by its shape. Returns the label with `claim` and `handle`. */
  hold?: (value: string, label: Label) => Label
}

/** The bytes that one marker replaces. */
export interface Replaced {
  start: number
  end: number
  label: Label
}

/** Larger chunks are searched in slices, which keeps the work in the processor's cache and memory flat. */
const SLICE = 128 * 1024

const EMPTY = Buffer.alloc(0)
const MARKER_BYTES = Buffer.from(MARKER)

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLOUR = /\x1b\[[\d;:]{0,64}m/g

/** Masks one stream. The output is the same however the input is cut into chunks. */
export class MaskStream {
  readonly #search: Search
  #options: MaskOptions
  #received = 0
  /** The input before this position has been passed on or replaced. */
  #done = 0
  /** What the latest marker replaces. A span that overlaps or touches it joins it. */
  #latest: Replaced | undefined

  constructor(rules: Rules, options: MaskOptions) {
    this.#search = new Search(rules)
    this.#options = options
  }

  /** Keeps no reference to `chunk`, but the result may share its memory. */
  write(chunk: Uint8Array): MaskedChunk {
    return this.#mask(asBuffer(chunk), 'open')
  }

  /** Releases what was held back. An incomplete stream that ends in the start of a secret ends in a marker. */
  end(complete: boolean): MaskedChunk {
    return this.#mask(EMPTY, complete ? 'complete' : 'cut')
  }

  /** Masks a text of its own, reusing this stream's memory. `replaced` collects what each marker stands for. */
  whole(text: Uint8Array, options: MaskOptions, replaced?: Replaced[]): MaskedChunk {
    this.#search.reset()
    this.#options = options
    this.#received = this.#done = 0
    this.#latest = undefined
    return this.#mask(asBuffer(text), 'complete', replaced)
  }

  #mask(chunk: Buffer, ending: Ending, replaced?: Replaced[]): MaskedChunk {
    if (chunk.length <= SLICE) return this.#maskSlice(chunk, ending, replaced)
    const parts: Buffer[] = []
    const marks: Mark[] = []
    for (let at = 0, size = 0; at < chunk.length; at += SLICE) {
      const part = this.#maskSlice(
        chunk.subarray(at, at + SLICE),
        at + SLICE < chunk.length ? 'open' : ending,
        replaced,
      )
      for (const mark of part.marks) marks.push({ ...mark, at: size + mark.at })
      parts.push(part.bytes)
      size += part.bytes.length
    }
    return { bytes: Buffer.concat(parts) as MaskedBytes, marks }
  }

  #maskSlice(chunk: Buffer, ending: Ending, replaced?: Replaced[]): MaskedChunk {
    const nothingHeld = this.#done === this.#received
    const spans = this.#search.push(chunk, ending)
    this.#received += chunk.length
    if (spans.length > 0 || !nothingHeld) return this.#assemble(spans, replaced)

    // The usual case needs no copy.
    const size = this.#search.decided - this.#done
    this.#done += size
    return { bytes: (size === chunk.length ? chunk : chunk.subarray(0, size)) as MaskedBytes, marks: [] }
  }

  #assemble(spans: Span[], replaced?: Replaced[]): MaskedChunk {
    const output = Buffer.allocUnsafe(this.#received - this.#done + spans.length * MARKER.length)
    const marks: Mark[] = []
    let size = 0
    for (const span of spans) {
      const { start, end } = span
      if (!this.#latest || start > this.#latest.end) {
        size += this.#copyUpTo(start, output, size)
        const label = this.#labelOf(span)
        this.#latest = { start, end, label }
        replaced?.push(this.#latest)
        marks.push({ ...label, at: size })
        output.set(MARKER_BYTES, size)
        size += MARKER.length
      }
      if (end <= this.#done) continue
      if (this.#search.hasEscapes) size += output.write(this.#lastColour(end), size, 'latin1')
      this.#latest.end = this.#done = end
    }
    size += this.#copyUpTo(this.#search.decided, output, size)
    return { bytes: output.subarray(0, size) as MaskedBytes, marks }
  }

  #copyUpTo(end: number, output: Buffer, at: number): number {
    if (end <= this.#done) return 0
    const { bytes, offset } = this.#search.window
    const size = bytes.copy(output, at, this.#done - offset, end - offset)
    this.#done = end
    return size
  }

  /** The last colour code among the bytes about to be dropped. It is kept, so that the text after them looks as it would have. */
  #lastColour(end: number): string {
    const { bytes, offset } = this.#search.window
    return (
      bytes
        .toString('latin1', this.#done - offset, end - offset)
        .match(COLOUR)
        ?.at(-1) ?? ''
    )
  }

  #labelOf({ label, value }: Span): Label {
    const { hold } = this.#options
    return hold && value !== undefined ? hold(fromBytes(value), label) : label
  }
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
}
