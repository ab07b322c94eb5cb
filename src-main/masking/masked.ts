// The ways to get masked text without masking: each keeps masked what already was.
import type { Mark, Masked, MaskedText } from '../../src-preload/contract/text.ts'

declare const masked: unique symbol

/** Bytes that have passed the masker. */
export type MaskedBytes = Buffer & { readonly [masked]: true }

export interface MaskedChunk {
  bytes: MaskedBytes
  /** `at` is a byte offset in `bytes`. */
  marks: Mark[]
}

/** Text written in the source. A value of type `string` is refused. */
export function literal<const T extends string>(text: string extends T ? never : T): Masked {
  return text as string as Masked
}

export function join(parts: readonly Masked[], separator = ''): Masked {
  return parts.join(separator) as Masked
}

export function slice(text: Masked, start: number, end?: number): Masked {
  return text.slice(start, end) as Masked
}

/** Reads a chunk as UTF-8. Its marks, which must be in order, come to count UTF-16 units. */
export function decode({ bytes, marks }: MaskedChunk): MaskedText {
  let text = ''
  let from = 0
  const moved = marks.map((mark) => {
    text += bytes.toString('utf8', from, mark.at)
    from = mark.at
    return { ...mark, at: text.length }
  })
  return { text: (text + bytes.toString('utf8', from)) as Masked, marks: moved }
}

/** For what has lost the brand in SQLite or a worker, and for data that is written in the source. */
export function stored<T>(value: unknown): T {
  return value as T
}
