import { type Label, MARKER, type Mark } from '../../src-preload/contract/text.ts'
import { fromBytes } from './byte-class.ts'
import type { MaskedBytes, MaskedChunk } from './masked.ts'
import type { Ending, Span } from './scan.ts'
import { type Rules, Search } from './search.ts'

export interface MaskOptions {
  /** Called for a value that was found by its shape. Returns the label with `claim` and `handle`. */
  hold?: (value: string, label: Label) => Label
  /** Set by a caller that is done with each result before its next write. Fresh memory costs a third of the time. */
  reuse?: boolean
}

/** The bytes that one marker replaces. */
export interface Replaced {
  start: number
  end: number
  label: Label
}

/** Larger chunks are searched in slices, which keeps the work in the processor's cache and memory flat. */
const SLICE = 128 * 1024

/** Up to this many bytes, a loop is quicker than a call into the runtime. */
const SHORT_COPY = 48

const EMPTY = Buffer.alloc(0)
const MARKER_BYTES = Buffer.from(MARKER)

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLOUR = /\x1b\[[\d;:]{0,64}m/g

/** Masks one stream. The output is the same however the input is cut into chunks. */
export class MaskStream {
  readonly #search: Search
  #options: MaskOptions
  /** The result that is being made, and how much of it is filled. */
  #output = EMPTY
  #size = 0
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
    const marks: Mark[] = []
    const first = this.#done
    const nothingHeld = first === this.#received
    // Until something differs from the chunk, nothing is copied.
    let isCopy = !nothingHeld
    this.#size = 0
    if (!this.#options.reuse) this.#output = EMPTY

    for (let at = 0, isLast = false; !isLast; at += SLICE) {
      isLast = at + SLICE >= chunk.length
      const slice = chunk.length <= SLICE ? chunk : chunk.subarray(at, at + SLICE)
      const spans = this.#search.push(slice, isLast ? ending : 'open')
      this.#received += slice.length
      if (!isCopy && spans.length === 0) {
        this.#done = Math.max(this.#done, this.#search.decided)
        continue
      }
      if (spans.length === 0 && slice === chunk && this.#options.reuse) return this.#passFromWindow()
      const passed = isCopy ? 0 : this.#done - first
      this.#reserve(
        passed + this.#received - this.#done + spans.length * MARKER.length,
        chunk.length - at - slice.length,
      )
      if (!isCopy) this.#size = chunk.copy(this.#output, 0, 0, passed)
      isCopy = true
      for (const span of spans) this.#replace(span, marks, replaced)
      this.#copyUpTo(this.#search.decided)
    }
    const size = isCopy ? this.#size : this.#done - first
    const source = isCopy ? this.#output : chunk
    return { bytes: (size === source.length ? source : source.subarray(0, size)) as MaskedBytes, marks }
  }

  #passFromWindow(): MaskedChunk {
    const { decided, window } = this.#search
    const from = this.#done
    this.#done = Math.max(from, decided)
    return { bytes: window.bytes.subarray(from - window.offset, this.#done - window.offset) as MaskedBytes, marks: [] }
  }

  /** Makes room for `size` more bytes of output. If it has to grow, it leaves room for the input that is `ahead` too. */
  #reserve(size: number, ahead: number): void {
    if (this.#size + size <= this.#output.length) return
    const spare = this.#options.reuse || ahead > 0 ? (this.#size + size) >> 1 : 0
    const output = Buffer.allocUnsafe(this.#size + size + ahead + spare)
    if (this.#size > 0) this.#output.copy(output, 0, 0, this.#size)
    this.#output = output
  }

  #replace(span: Span, marks: Mark[], replaced?: Replaced[]): void {
    const { start, end } = span
    if (!this.#latest || start > this.#latest.end) {
      this.#copyUpTo(start)
      const label = this.#labelOf(span)
      this.#latest = { start, end, label }
      replaced?.push(this.#latest)
      marks.push({ ...label, at: this.#size })
      this.#append(MARKER_BYTES, 0, MARKER.length)
    }
    if (end <= this.#done) return
    if (this.#search.hasEscapes) this.#size += this.#output.write(this.#lastColour(end), this.#size, 'latin1')
    this.#latest.end = this.#done = end
  }

  #copyUpTo(end: number): void {
    if (end <= this.#done) return
    const { bytes, offset } = this.#search.window
    this.#append(bytes, this.#done - offset, end - offset)
    this.#done = end
  }

  #append(source: Buffer, from: number, to: number): void {
    const output = this.#output
    let size = this.#size
    if (to - from > SHORT_COPY) size += source.copy(output, size, from, to)
    else for (let at = from; at < to; at++) output[size++] = source[at] as number
    this.#size = size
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
