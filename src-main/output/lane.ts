import type { MaskedChunk } from '../masking/masked.ts'
import type { Masker, MaskOptions, MaskStream } from '../masking/masker.ts'
import { Cleaner } from './cleaner.ts'

/** What the masker sees before an open line. It holds the start of the longest private key that the line may belong to. */
const CONTEXT_BYTES = 16 * 1024
/** A shorter write was flushed by the program, and not because its buffer was full. */
const MIN_STDIO_BUFFER = 4096
/** Longer than the gap between the writes that make up one line. */
const PAUSE_MS = 25

/** The way of one stream from raw bytes to masked ones: clean-up first, then the masker. Each chunk overwrites the last. */
export class Lane {
  readonly #masker: Masker
  readonly #cleaner: Cleaner
  readonly #stream: MaskStream
  /** The latest settled bytes, after line feeds at first. */
  readonly #context = Buffer.alloc(CONTEXT_BYTES, '\n')
  #pausedAt = Infinity

  constructor(masker: Masker, terminal: boolean, options: MaskOptions) {
    this.#masker = masker
    this.#cleaner = new Cleaner(terminal)
    this.#stream = masker.stream({ ...options, reuse: true })
  }

  get redraws(): number {
    return this.#cleaner.redraws
  }

  write(raw: Buffer): Iterable<MaskedChunk> {
    this.#pausedAt = raw.length < MIN_STDIO_BUFFER ? performance.now() : Infinity
    return this.#mask(this.#cleaner.write(raw))
  }

  /**
   * Called before the other stream's text is kept. A line that was left unfinished on purpose, such as `Building… `,
   * came first and is given up first. One that was only cut by a buffer stays open, so that it stays whole.
   */
  giveWay(): Iterable<MaskedChunk> {
    return performance.now() - this.#pausedAt < PAUSE_MS ? [] : this.#mask([this.#cleaner.settle()])
  }

  /**
   * A prompt or a progress bar as it stands now. The lane's own masker must not see what may yet be replaced, so a
   * second one masks it, and holds back any end that could become a secret.
   */
  peek(): MaskedChunk | undefined {
    const open = this.#cleaner.open()
    if (!open.length) return undefined
    const stream = this.#masker.stream()
    stream.write(this.#context)
    return stream.write(open)
  }

  *end(complete: boolean): Generator<MaskedChunk> {
    yield this.#stream.write(this.#cleaner.open())
    yield this.#stream.end(complete)
  }

  *#mask(settled: Buffer[]): Generator<MaskedChunk> {
    for (const bytes of settled.filter(({ length }) => length)) {
      const latest = bytes.subarray(-CONTEXT_BYTES)
      this.#context.copyWithin(0, latest.length).set(latest, CONTEXT_BYTES - latest.length)
      yield this.#stream.write(bytes)
    }
  }
}
