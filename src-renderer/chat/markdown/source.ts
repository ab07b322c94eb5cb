// What is done to Markdown before it is parsed.
import { MARKER } from '../../../src-preload/contract/text.ts'

/**
 * Markdown would read a marker as a link or a link's definition, and a highlighter would cut it in three. So each
 * goes through them as one private-use character, whose number is the index of its mark.
 */
const FIRST_STAND_IN = 0x100000
const UNLABELLED = 0x10fffd
export const STAND_INS = /([\u{100000}-\u{10fffd}])/gu

export function withStandIns(text: string, marks: { at: number }[]): string {
  const indexes = new Map(marks.map(({ at }, index) => [at, FIRST_STAND_IN + index]))
  return text
    .replace(STAND_INS, '\ufffd\ufffd')
    .replaceAll(MARKER, (_marker, at) => String.fromCodePoint(indexes.get(at) ?? UNLABELLED))
}

export const markIndexOf = (standIn: string): number => (standIn.codePointAt(0) ?? UNLABELLED) - FIRST_STAND_IN

export const withMarkers = (text: string): string => text.replace(STAND_INS, MARKER)

/** Cuts at the blank lines between top-level blocks, so that only the last piece is parsed again as a text streams in. */
export function pieces(text: string): string[] {
  const found: string[] = []
  let start = 0
  let fence = ''
  for (const { 0: match, 1: ticks, 2: info, index } of text.matchAll(/^ *(`{3,}|~{3,})(.*)|\n\r?\n(?=\S)/gm)) {
    if (ticks && fence) {
      if (ticks.startsWith(fence) && !info?.trim()) fence = ''
    } else if (ticks) {
      fence = ticks
    } else if (!fence) {
      found.push(text.slice(start, index + match.length))
      start = index + match.length
    }
  }
  return [...found, text.slice(start)]
}

/** Far above any paragraph or table. The parser's time is quadratic in the brackets and asterisks of one block. */
const MAX_LINE_CHARS = 5000
const MAX_BLOCK_CHARS = 30_000

export function isTooDense(piece: string): boolean {
  if (piece.length <= MAX_LINE_CHARS) return false
  if (piece.length > MAX_BLOCK_CHARS && !/^(```|~~~)/.test(piece)) return true
  return piece.split('\n').some((line) => line.length > MAX_LINE_CHARS)
}

/** Up to here, parsing a block again takes less than a frame. */
const SMOOTH_CHARS = 2048
const STEPS_A_DOUBLING = 16

/** A long block that is still growing is shown in steps, so that parsing it doesn't fill every frame. */
export function inSteps(piece: string): string {
  if (piece.length <= SMOOTH_CHARS) return piece
  const step = 2 ** Math.floor(Math.log2(piece.length)) / STEPS_A_DOUBLING
  return piece.slice(0, piece.length - (piece.length % step)).toWellFormed()
}
