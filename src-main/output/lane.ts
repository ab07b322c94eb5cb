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
  #context = ''

  constructor(masker: Masker, terminal: boolean, options: MaskOptions) {
    this.#masker = masker
    this.#cleaner = new Cleaner(terminal)
    this.#stream = masker.stream(options)
  }

  write(raw: Buffer): MaskedChunk {
    const settled = this.#cleaner.write(raw.toString('latin1'))
    const context = settled.length < CONTEXT_BYTES ? this.#context + settled : settled
    this.#context = context.length > 2 * CONTEXT_BYTES ? context.slice(-CONTEXT_BYTES) : context
    return this.#stream.write(bytesOf(settled))
  }

  /**
   * A prompt or a progress bar as it stands now. The lane's own masker must not see what may yet be replaced, so a
   * second one masks it, and holds back any end that could become a secret.
   */
  peek(): MaskedChunk | undefined {
    const open = this.#cleaner.open()
    if (!open) return undefined
    const stream = this.#masker.stream()
    stream.write(bytesOf(this.#context))
    return stream.write(bytesOf(open))
  }

  *end(complete: boolean): Generator<MaskedChunk> {
    yield this.#stream.write(bytesOf(this.#cleaner.open()))
    yield this.#stream.end(complete)
  }
}

function bytesOf(text: string): Buffer {
  return Buffer.from(text, 'latin1')
}
