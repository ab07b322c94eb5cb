import { type StructuredPatchHunk, structuredPatch } from 'diff'
import { type Label, MARKER, type Mark, type Masked, type MaskedText } from '../../../src-preload/contract/text.ts'
import { join, literal } from '../../masking/masked.ts'
import type { Masker } from '../../masking/masker.ts'
import { countNewlines, NEWLINE } from '../../output/passage.ts'
import { bomLength, cut, type Excerpt, lineByLine, render } from './excerpt.ts'

const CONTEXT_LINES = 3
/** Looking for the shortest diff takes quadratic time. Past these, the changed part is removed and added whole. */
const EFFORT = { maxEditLength: 2000, timeout: 500 }
/** A diff is kept with the chat and drawn at once, so a longer one, or a longer line, is cut. */
const MAX_LINES = 1000
const MAX_LINE_LENGTH = 1000

/** While lines are compared, a secret is a NUL and one of these for its number. No text file has a NUL. */
const FIRST_NUMBER = 0x10000
const STAND_IN = /\0(.)/u

export interface Diff {
  /** The hunks of a unified diff. */
  diff: MaskedText
  added: number
  removed: number
}

/** Compares two versions of a file, each masked as a whole beforehand. */
export function maskedDiff(before: Excerpt, after: Excerpt, masker: Masker): Diff {
  const numbers = new Map<string, number>()
  const labels: Label[] = []
  const hide = (file: Excerpt): Buffer => {
    const text = lineByLine(cut(file, bomLength(file.bytes)))
    return render(text, ({ start, end, label }) => {
      const value = text.bytes.toString('latin1', start, end)
      const number = numbers.get(value) ?? labels.push(label) - 1
      numbers.set(value, number)
      return `\0${String.fromCodePoint(FIRST_NUMBER + number)}`
    })
  }
  const lines = hunksOf(hide(before), hide(after))
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length
  return { diff: withMarkers(shortened(lines), labels, masker), added: count('+'), removed: count('-') }
}

function hunksOf(before: Buffer, after: Buffer): string[] {
  const { head, tail } = sharedEnds(before, after)
  const [old, changed] = [
    before.toString('utf8', head, before.length - tail),
    after.toString('utf8', head, after.length - tail),
  ]
  const options = { context: CONTEXT_LINES, ...EFFORT }
  const patch = old && changed ? structuredPatch('', '', old, changed, undefined, undefined, options) : undefined
  const skipped = countNewlines(before.subarray(0, head))
  const range = (start: number, lines: number): string => `${lines === 0 ? 0 : start + skipped},${lines}`
  return (patch?.hunks ?? [wholeHunk(old, changed)]).flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ])
}

/** How many bytes at each end are whole lines that need not be compared, which is nearly all of a big file. */
function sharedEnds(a: Buffer, b: Buffer): { head: number; tail: number } {
  const shortest = Math.min(a.length, b.length)
  let head = 0
  while (head < shortest && a[head] === b[head]) head++
  let tail = 0
  while (head + tail < shortest && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++
  let end = a.length - tail
  for (let line = 0; line <= CONTEXT_LINES; line++) {
    head = head > 0 ? Math.max(a.lastIndexOf(NEWLINE, head - 1), 0) : 0
    end = a.indexOf(NEWLINE, end) + 1 || a.length
  }
  return { head: head > 0 ? head + 1 : 0, tail: a.length - end }
}

function wholeHunk(before: string, after: string): StructuredPatchHunk {
  const signed = (sign: string, text: string): string[] =>
    text
      ? text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line)
      : []
  const [removed, added] = [signed('-', before), signed('+', after)]
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added] }
}

function shortened(lines: string[]): string {
  const kept = lines.slice(0, MAX_LINES).map((line) => {
    if (line.length <= MAX_LINE_LENGTH) return line.replace(/\r$/, '')
    return `${line.slice(0, MAX_LINE_LENGTH).replace(/\0?[\ud800-\udbff]?$/, '')}…`
  })
  if (lines.length > MAX_LINES) kept.push(`\\ ${lines.length - MAX_LINES} more lines are not shown`)
  return kept.join('\n')
}

function withMarkers(diff: string, labels: Label[], masker: Masker): MaskedText {
  const parts: Masked[] = []
  const marks: Mark[] = []
  let at = 0
  // Splitting on a pattern with a group puts what the group caught at every odd index.
  for (const [index, part] of diff.split(STAND_IN).entries()) {
    const label = index % 2 === 1 ? labels[(part.codePointAt(0) ?? 0) - FIRST_NUMBER] : undefined
    const piece = label ? { text: literal(MARKER), marks: [{ ...label, at: 0 }] } : masker.text(part)
    for (const mark of piece.marks) marks.push({ ...mark, at: at + mark.at })
    parts.push(piece.text)
    at += piece.text.length
  }
  return { text: join(parts), marks }
}
