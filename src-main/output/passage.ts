import { MARKER, type Mark, type MaskedText } from '../../src-preload/contract/text.ts'
import { decode, type MaskedChunk, stored } from '../masking/masked.ts'
import { COLOURS, MAX_COLOUR_LENGTH, withoutColour } from './colour.ts'

export const NEWLINE = 0x0a

export type StreamName = 'stdout' | 'stderr'
export type Range = [start: number, end: number]

/** Masked bytes in a row, with their place in the output. Marks and ranges count from the start of the output. */
export interface Passage {
  start: number
  /** The number of the line that holds the first byte, from 1. */
  line: number
  bytes: Buffer
  marks: Mark[]
  stderr: Range[]
}

export function emptyPassage(start = 0, line = 1): Passage {
  return { start, line, bytes: Buffer.alloc(0), marks: [], stderr: [] }
}

export function endOf(passage: Passage): number {
  return passage.start + passage.bytes.length
}

/** Counts four bytes a step, at a speed that does not depend on how long the lines are. */
export function countNewlines(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const lastWord = bytes.length - 4
  let count = 0
  let at = 0
  for (; at <= lastWord; at += 4) {
    const word = words.getInt32(at, true) ^ 0x0a0a0a0a
    // Leaves the high bit set in exactly the bytes that are zero; the product then adds those bits up.
    const zeros = ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080
    count += Math.imul(zeros >>> 7, 0x01010101) >>> 24
  }
  for (; at < bytes.length; at++) if (bytes[at] === NEWLINE) count++
  return count
}

/** The part between two offsets. It shares the bytes. */
export function slice(passage: Passage, from: number, to = Infinity): Passage {
  const start = Math.min(Math.max(from, passage.start), endOf(passage))
  const end = Math.min(Math.max(to, start), endOf(passage))
  return {
    start,
    line: passage.line + countNewlines(passage.bytes.subarray(0, start - passage.start)),
    bytes: passage.bytes.subarray(start - passage.start, end - passage.start),
    marks: passage.marks.filter(({ at }) => at >= start && at < end),
    stderr: passage.stderr
      .filter((range) => range[0] < end && range[1] > start)
      .map((range) => [Math.max(range[0], start), Math.min(range[1], end)]),
  }
}

/** Joins passages that follow one another. */
export function concat(passages: Passage[]): Passage {
  const [first = emptyPassage()] = passages
  if (passages.length <= 1) return first
  return {
    ...first,
    bytes: Buffer.concat(passages.map(({ bytes }) => bytes)),
    marks: passages.flatMap(({ marks }) => marks),
    stderr: passages.flatMap(({ stderr }) => stderr),
  }
}

/** The nearest offset, at or before this one, that is inside no character, colour code or marker. */
export function boundary({ start, bytes }: Passage, offset: number): number {
  let at = Math.min(Math.max(offset - start, 0), bytes.length)
  const from = Math.max(at - MAX_COLOUR_LENGTH, 0)
  const around = bytes.toString('latin1', from, at + MAX_COLOUR_LENGTH)
  for (const { index, 0: unit } of around.matchAll(UNITS)) {
    if (from + index < at && at < from + index + unit.length) at = from + index
  }
  return start + at
}

const UNITS = new RegExp(`${COLOURS.source}|${RegExp.escape(MARKER)}|[\\xc0-\\xff][\\x80-\\xbf]{1,3}`, 'g')

/** The passage as the masker gave it, with marks that count from its own start. */
export function chunkOf({ start, bytes, marks }: Passage): MaskedChunk {
  return stored({ bytes, marks: marks.map((mark) => ({ ...mark, at: mark.at - start })) })
}

/** The passage in runs of one stream each. */
export function* byStream(passage: Passage): Generator<[StreamName, Passage]> {
  let rest = passage
  for (const [start, end] of passage.stderr) {
    if (start > rest.start) yield ['stdout', slice(rest, rest.start, start)]
    yield ['stderr', slice(rest, start, end)]
    rest = slice(rest, end)
  }
  if (rest.bytes.length) yield ['stdout', rest]
}

/** The passage as text without colour. */
export function plainText(passage: Passage): MaskedText {
  const { text, marks } = decode(chunkOf(passage))
  let plain = ''
  let from = 0
  const moved = marks.map((mark) => {
    plain += withoutColour(text.slice(from, mark.at))
    from = mark.at
    return { ...mark, at: plain.length }
  })
  return stored({ text: plain + withoutColour(text.slice(from)), marks: moved })
}
