import type { OutputInfo } from '../../src-preload/contract/outputs.ts'
import type { Label, Masked } from '../../src-preload/contract/text.ts'
import { join, stored } from '../masking/masked.ts'
import { figure } from './info.ts'
import { fitEnd, fitStart, fromLineStart, labelsOf, modelText, TEXT_BUDGET, toLineEnd } from './model-text.ts'
import { boundary, countNewlines, endOf, NEWLINE, type Passage, slice } from './passage.ts'

/** How many bytes at each end of an output a preview draws on. It is more than it shows, because colour is left out. */
export const PREVIEW_REACH = 48 * 1024
/** The tail gets the larger part, since that is where a command says how it failed. */
const HEAD_SHARE = 0.4
/** Enough to tell what kind of output it is. Of binary data, more would only cost the model tokens. */
const MIN_BUDGET = 2048

export interface Ends {
  head: Passage
  tail: Passage
}

export interface Preview {
  /** The head and the tail, without colour. */
  output: Masked
  output_id: string
  total_bytes: number
  total_lines: number
  complete: boolean
  note?: string
  labels: Label[]
}

/** Cuts a passage from the start of an output and one from its end down to what a preview draws on. */
export function endsOf(first: Passage, last: Passage): Ends {
  return {
    head: slice(first, 0, boundary(first, PREVIEW_REACH)),
    tail: slice(last, boundary(last, endOf(last) - PREVIEW_REACH)),
  }
}

export function previewOf(info: OutputInfo, ends: Ends, { reserve = 0, redraws = 0 }): Preview {
  const binary = ends.head.bytes.includes(0) && ends.tail.bytes.includes(0)
  const [head, tail] = shownParts(ends, binary ? MIN_BUDGET : Math.max(TEXT_BUDGET - reserve, MIN_BUDGET))
  const last = ends.tail.bytes
  const note = [
    binary && 'The output looks binary; control characters are shown as symbols such as ␀.',
    tail && `The middle is left out: read on with read_output from offset ${endOf(head)}, or use search_output.`,
    redraws > 1 && `${figure(redraws)} lines that ended in CR were taken for redraws and replaced by the next.`,
    info.note,
  ]
    .filter(Boolean)
    .join(' ')
  return {
    output: tail ? join([modelText(head), omission(head, tail), modelText(tail)]) : modelText(head),
    output_id: info.id,
    total_bytes: endOf(ends.tail),
    total_lines: ends.tail.line + countNewlines(last) - (last.length && last.at(-1) !== NEWLINE ? 0 : 1),
    complete: info.complete,
    ...(note && { note }),
    labels: labelsOf([...head.marks, ...(tail?.marks ?? [])]),
  }
}

/** The whole output if it fits, or else a head and a tail. */
export function shownParts(ends: Ends, budget = TEXT_BUDGET): [head: Passage, tail?: Passage] {
  const start = fitStart(ends.head, budget)
  if (endOf(start) === endOf(ends.tail)) return [start]
  const head = toLineEnd(fitStart(start, budget * HEAD_SHARE))
  const tail = fitEnd(slice(ends.tail, endOf(head)), budget * (1 - HEAD_SHARE))
  return [head, fromLineStart(tail)]
}

function omission(head: Passage, tail: Passage): Masked {
  const first = head.line + countNewlines(head.bytes)
  const lines = first === tail.line ? `in line ${first}` : `from line ${first} up to line ${tail.line}`
  const gap = head.bytes.at(-1) === NEWLINE ? '' : '\n'
  return stored(`${gap}[… ${figure(tail.start - endOf(head))} bytes left out, ${lines} …]\n`)
}
