import type { OutputInfo } from '../../src-preload/contract/outputs.ts'
import type { Label, Masked } from '../../src-preload/contract/text.ts'
import { MAX_COLOUR_LENGTH } from './colour.ts'
import { figure } from './info.ts'
import { fitStart, labelsOf, modelText, TEXT_BUDGET, toLineEnd } from './model-text.ts'
import { boundary, emptyPassage, endOf, type Passage, slice } from './passage.ts'
import type { Reader } from './reader.ts'

export interface PageRequest {
  offset?: number
  line?: number
  /** In bytes. */
  limit?: number
}

export interface Page {
  text: Masked
  offset: number
  /** The number of the line that `text` starts in. */
  line?: number
  next_offset: number
  has_more: boolean
  total_bytes: number
  total_lines: number
  complete: boolean
  note?: string
  labels: Label[]
}

/** `settledBytes` is where the open line of a running command starts. It is shown, and then read again in full. */
export function pageOf(reader: Reader, info: OutputInfo, request: PageRequest, settledBytes = Infinity): Page {
  const offset = offsetOf(reader, info, request)
  const size = Math.min(request.limit ?? TEXT_BUDGET, TEXT_BUDGET)
  const span = reader.span(offset, size + MAX_COLOUR_LENGTH)
  const fitting = span ? fitStart(cut(span, offset, size), TEXT_BUDGET) : emptyPassage(offset)
  const hasMore = span !== undefined && (endOf(fitting) < endOf(span) || reader.blobs(endOf(span), 1).length > 0)
  const page = hasMore && request.limit === undefined ? toLineEnd(fitting) : fitting

  const note = [
    page.start > offset && `The ${figure(page.start - offset)} bytes from offset ${offset} were not kept.`,
    info.status === 'running' && 'The command is still running.',
    info.note,
  ]
    .filter(Boolean)
    .join(' ')
  return {
    text: modelText(page),
    offset: page.start,
    ...(span && { line: page.line }),
    next_offset: hasMore ? endOf(page) : Math.min(endOf(page), settledBytes),
    has_more: hasMore,
    total_bytes: info.totalBytes,
    total_lines: info.totalLines,
    complete: info.complete,
    ...(note && { note }),
    labels: labelsOf(page.marks),
  }
}

function offsetOf(reader: Reader, info: OutputInfo, { offset, line }: PageRequest): number {
  if (offset !== undefined && line !== undefined) throw new Error('Give either offset or line, not both.')
  if (line === undefined) return Math.min(offset ?? 0, info.totalBytes)
  return line > info.totalLines ? info.totalBytes : reader.findLine(line)
}

/** At most `size` bytes between two boundaries, but never less than one character, so that paging always advances. */
function cut(span: Passage, offset: number, size: number): Passage {
  const start = boundary(span, offset)
  let end = boundary(span, start + size)
  for (let reach = size + 1; end === start && start < endOf(span); reach++) end = boundary(span, start + reach)
  return slice(span, start, end)
}
