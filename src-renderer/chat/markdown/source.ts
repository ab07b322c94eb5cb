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

/** Up to here, parsing a finished text once more goes unnoticed. */
const SHORT_CHARS = 8192

/** Only as a whole does a loose list stay one list, and a link or a footnote find its definition. */
export const needsWhole = (text: string): boolean => text.length <= SHORT_CHARS || /^ {0,3}\[[^\]\n]+\]:/m.test(text)

/** Far above any paragraph or table. */
const MAX_LINE_CHARS = 5000
const MAX_BLOCK_CHARS = 30_000
/** The parser's time is the square of a block's delimiters. This is what one block with 2,000 of them costs. */
const MAX_COST = 2000 ** 2

const DELIMITERS = /[[\]>]|\*+|_+|~+/g
const FENCED = /^(`{3,}|~{3,})[^`\n]*\n.*?(?:^ {0,3}\1|(?!.))/gms

export const hasLongLine = (text: string): boolean => text.split('\n').some((line) => line.length > MAX_LINE_CHARS)

/** For each piece, whether it would stall the parser, by itself or on top of those before it. */
export function tooDense(all: string[]): boolean[] {
  let spent = 0
  return all.map((piece) => {
    const prose = piece.replace(FENCED, '')
    const cost = (prose.match(DELIMITERS)?.length ?? 0) ** 2
    if (spent + cost > MAX_COST || prose.length > MAX_BLOCK_CHARS || hasLongLine(prose)) return true
    spent += cost
    return false
  })
}

/**
 * A highlighter starts each section afresh. So one ends at a blank line before unindented code, where a string or a
 * comment is least likely to be open, and at any line only if it has grown four times as long without one.
 */
const SECTION = /.{2000,8000}?\n\n(?=\S)|.{8000}[^\n]*\n|.+/gs

export const sections = (code: string): string[] => code.match(SECTION) ?? []

/** Up to here, parsing a block again takes less than a frame. */
const SMOOTH_CHARS = 2048
const STEPS_A_DOUBLING = 16

/** A long block that is still growing is shown in steps, so that parsing it doesn't fill every frame. */
export function inSteps(piece: string): string {
  if (piece.length <= SMOOTH_CHARS) return piece
  const step = 2 ** Math.floor(Math.log2(piece.length)) / STEPS_A_DOUBLING
  return piece.slice(0, piece.length - (piece.length % step)).toWellFormed()
}
