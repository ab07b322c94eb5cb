import { stripVTControlCharacters } from 'node:util'
import type { Masked } from '../../../src-preload/contract/text.ts'
import type { MaskedChunk } from '../../masking/masked.ts'
import type { Masker } from '../../masking/masker.ts'

/** Enough for a stack trace. */
const KEPT_BYTES = 8 * 1024

/** The end of what a server wrote to stderr, masked before it is cut. It stays in memory: servers log all sorts. */
export class StderrTail {
  readonly #masker: Masker
  #kept = Buffer.alloc(0)

  constructor(masker: Masker) {
    this.#masker = masker
  }

  async follow(stderr: AsyncIterable<Buffer>, onMore: () => void): Promise<void> {
    const stream = this.#masker.stream()
    const keep = ({ bytes }: MaskedChunk): void => {
      this.#kept = Buffer.concat([this.#kept, bytes.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES)
      onMore()
    }
    this.#kept = Buffer.alloc(0)
    for await (const chunk of stderr) keep(stream.write(chunk))
    // The server may have been ended in the middle of a value.
    keep(stream.end(false))
  }

  /** Masked once more, for values that have become known since. */
  get text(): Masked {
    return this.#masker.string(stripVTControlCharacters(this.#kept.toString()).trim())
  }
}
