import { MARKER } from '../../src-preload/contract/text.ts'
import { type MaskedChunk, stored } from '../masking/masked.ts'
import type { Masker, MaskStream } from '../masking/masker.ts'
import { byStream, chunkOf, type Passage, type StreamName } from './passage.ts'
import type { Piece } from './writer.ts'

/**
 * Masks saved text again. One stream of the masker runs across blobs, so a value that spans two is found. Old markers
 * go around it, which keeps their labels, and it ends at each of them and wherever stdout and stderr change places.
 */
export class Remasker {
  /** How many new markers it has made. */
  found = 0
  readonly #masker: Masker
  #open: { name: StreamName; stream: MaskStream } | undefined

  constructor(masker: Masker) {
    this.#masker = masker
  }

  *write(passage: Passage): Generator<Piece> {
    for (const [name, run] of byStream(passage)) {
      const { bytes, marks } = chunkOf(run)
      let from = 0
      for (const mark of marks) {
        yield* this.#mask(name, bytes.subarray(from, mark.at))
        yield* this.end()
        from = mark.at + MARKER.length
        yield [name, stored({ bytes: bytes.subarray(mark.at, from), marks: [{ ...mark, at: 0 }] })]
      }
      yield* this.#mask(name, bytes.subarray(from))
    }
  }

  /** Gives up what is held back. Writing can go on after it. */
  *end(): Generator<Piece> {
    if (this.#open) yield this.#counted(this.#open.name, this.#open.stream.end(true))
    this.#open = undefined
  }

  *#mask(name: StreamName, bytes: Buffer): Generator<Piece> {
    if (this.#open?.name !== name) yield* this.end()
    this.#open ??= { name, stream: this.#masker.stream() }
    yield this.#counted(name, this.#open.stream.write(bytes))
  }

  #counted(name: StreamName, chunk: MaskedChunk): Piece {
    this.found += chunk.marks.length
    return [name, chunk]
  }
}
