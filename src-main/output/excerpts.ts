// Matches as a model gets them: with the lines around them, and within the budget of one result.
import type { Match, Row } from '../../src-preload/contract/outputs.ts'
import type { Label, Mark, Masked } from '../../src-preload/contract/text.ts'
import { stored } from '../masking/masked.ts'
import { visible, withoutColour } from './colour.ts'
import { jsonBytes, labelsOf, TEXT_BUDGET } from './model-text.ts'
import type { Reader } from './reader.ts'
import { rowsAround } from './rows.ts'

export const MAX_EXCERPTS = 100
const MAX_CONTEXT_LINES = 20

export interface Excerpt {
  line: number
  offset: number
  text: Masked
  before?: Masked[]
  after?: Masked[]
}

export function excerptsOf(
  reader: Reader,
  matches: Match[],
  context: number,
): { excerpts: Excerpt[]; labels: Label[] } {
  const excerpts: Excerpt[] = []
  const marks: Mark[] = []
  let left = TEXT_BUDGET
  for (const match of matches) {
    const rows = rowsAround(reader, match.offset, Math.min(context, MAX_CONTEXT_LINES))
    let excerpt = excerptOf(match, rows)
    // The first match is always given, with as much context as fits.
    for (let reach = MAX_CONTEXT_LINES - 1; !excerpts.length && reach >= 0 && jsonBytes(excerpt) > left; reach--) {
      excerpt = excerptOf(match, rowsAround(reader, match.offset, Math.min(context, reach)))
    }
    left -= jsonBytes(excerpt) + 1
    if (left < 0 && excerpts.length) break
    excerpts.push(excerpt)
    marks.push(...rows.flatMap((row) => row.marks))
  }
  return { excerpts, labels: labelsOf(marks) }
}

function excerptOf({ line, offset, text }: Match, rows: Row[]): Excerpt {
  const texts = (chosen: Row[]): Masked[] => chosen.map((row) => stored(withoutColour(row.text)))
  const context = rows.length > 1 && {
    before: texts(rows.filter((row) => row.line < line)),
    after: texts(rows.filter((row) => row.line > line)),
  }
  return { line, offset, text: visible(text, false), ...context }
}
