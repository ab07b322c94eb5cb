import type { MaskedChunk } from '../masking/masked.ts'
import type { Masker, MaskOptions, MaskStream } from '../masking/masker.ts'
import { Cleaner } from './cleaner.ts'

/** What the masker sees before an open line. It holds the start of the longest private key that the line may belong to. */
const CONTEXT_BYTES = 16 * 1024

/** The way of one stream from raw bytes to masked ones: clean-up first, then the masker. */
export class Lane {
  readonly #masker: Masker
  readonly #cleaner: Cleaner
  readonly #stream: MaskStream
  /** The latest settled bytes, after line feeds at first. */
  readonly #context = Buffer.alloc(CONTEXT_BYTES, '\n')

  constructor(masker: Masker, terminal: boolean, options: MaskOptions) {
    this.#masker = masker
    this.#cleaner = new Cleaner(terminal)
    this.#stream = masker.stream(options)
  }

  get redraws(): number {
    return this.#cleaner.redraws
  }

  *write(raw: Buffer): Generator<MaskedChunk> {
    for (const settled of this.#cleaner.write(raw)) {
      if (!settled.length) continue
      this.#remember(settled.subarray(-CONTEXT_BYTES))
      yield this.#stream.write(settled)
    }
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

  #remember(bytes: Buffer): void {
    this.#context.copyWithin(0, bytes.length).set(bytes, CONTEXT_BYTES - bytes.length)
  }
}
