// Rows are what the panel draws: a line each, and a very long line in pieces. They are found by offset, not by number,
// so any place costs the same. Where a row starts depends only on the blob that holds it.
import type { Row } from '../../src-preload/contract/outputs.ts'
import { stored } from '../masking/masked.ts'
import { colourAfter, visible } from './colour.ts'
import { boundary, countNewlines, endOf, NEWLINE, type Passage, plainText, slice } from './passage.ts'
import type { Ends } from './preview.ts'
import type { Reader } from './reader.ts'

/** A long line is cut at each multiple of this many bytes, once it has run for as many. */
const ROW_BYTES = 2048
/** How far before the first row its colour is looked for. */
const COLOUR_REACH = 16 * 1024
/** A card shows this many rows, or the first, a row for the gap, and the last, so its height holds still. */
const GLANCE_ROWS = { whole: 16, first: 5, last: 10 }

/** The row that holds `offset` or else the last before it, and up to `reach` rows on each side. */
export function rowsAround(reader: Reader, offset: number, reach: number): Row[] {
  let before: Row[] = []
  for (let passage = reader.at(offset); passage && before.length <= reach; passage = reader.at(passage.start - 1)) {
    before = [...rowsUpTo(passage, offset, reach + 1 - before.length), ...before]
  }
  const after: Row[] = []
  const next = before.at(-1)?.end ?? 0
  for (const passage of reader.from(next)) {
    after.push(...rowsFrom(passage, Math.max(next, passage.start), reach - after.length))
    if (after.length === reach) break
  }
  return [...before, ...after]
}

/** All the rows of a short output, or else the first and the last few. */
export function glance({ head, tail }: Ends): Row[] {
  const first = rowsFrom(head, 0, GLANCE_ROWS.whole)
  if ((first.at(-1)?.end ?? 0) === endOf(tail)) return first
  first.splice(GLANCE_ROWS.first)
  return [...first, ...rowsUpTo(slice(tail, first.at(-1)?.end ?? 0), Infinity, GLANCE_ROWS.last)]
}

/** Up to `count` rows of a passage, of which the last holds `offset` or ends the passage. */
function rowsUpTo(passage: Passage, offset: number, count: number): Row[] {
  let start = Math.min(offset + 1, endOf(passage))
  let found = 0
  for (; found < count && start > passage.start; found++) start = rowStart(passage, start - 1)
  return rowsFrom(passage, start, found)
}

function rowsFrom(passage: Passage, from: number, count: number): Row[] {
  const lead = passage.bytes.subarray(0, from - passage.start).subarray(-COLOUR_REACH)
  let colour = colourAfter(lead.toString('latin1'))
  let rest = slice(passage, from, from + (count + 1) * 3 * ROW_BYTES)
  const rows: Row[] = []
  while (rows.length < count && rest.bytes.length) {
    const end = rowEnd(passage, rest.start)
    const row = slice(rest, rest.start, end)
    const text = colour + row.bytes.toString().replace(/\r?\n$/, '')
    const { marks } = plainText(row)
    rows.push({
      offset: row.start,
      end,
      line: row.line,
      text: visible(stored(text), true),
      marks,
      stderr: row.stderr.length > 0,
    })
    colour = colourAfter(text)
    rest = {
      ...rest,
      start: end,
      line: row.line + countNewlines(row.bytes),
      bytes: rest.bytes.subarray(row.bytes.length),
    }
  }
  return rows
}

/** The start of the row that holds `offset`. */
function rowStart(passage: Passage, offset: number): number {
  const earliest = Math.max(offset - 3 * ROW_BYTES, passage.start)
  const newline = passage.bytes.subarray(earliest - passage.start, offset - passage.start).lastIndexOf(NEWLINE)
  // Without a line break in reach, any start in the line leads to the same cuts.
  let start = earliest + newline + 1
  for (let end = rowEnd(passage, start); end <= offset; end = rowEnd(passage, end)) start = end
  return start
}

/** The end of the row that starts at `start`. */
function rowEnd(passage: Passage, start: number): number {
  const { bytes } = passage
  const index = start - passage.start
  const newline = bytes.subarray(index, index + 3 * ROW_BYTES).indexOf(NEWLINE)
  const lineEnd = newline < 0 ? bytes.length : index + newline
  for (let cut = index - (index % ROW_BYTES) + ROW_BYTES; cut < lineEnd; cut += ROW_BYTES) {
    if (bytes.subarray(cut - ROW_BYTES, cut).includes(NEWLINE)) continue
    const end = boundary(passage, passage.start + cut)
    if (end > start) return end
  }
  return passage.start + Math.min(lineEnd + 1, bytes.length)
}
