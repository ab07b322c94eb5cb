import { jsonBytes, TEXT_BUDGET } from '../../output/model-text.ts'
import { NEWLINE } from '../../output/passage.ts'
import { cut, type Excerpt, render } from './excerpt.ts'

/** UTF-8 has at most this many bytes after the first of a character. */
const MAX_CONTINUATION = 3

/** The first offset from `at` on that does not split a character. */
export function characterStart(bytes: Buffer, at: number): number {
  let start = at
  while (start < at + MAX_CONTINUATION && ((bytes[start] ?? 0) & 0xc0) === 0x80) start++
  return start
}

/** The start of `rest`, as much as `limit` bytes, `lines` lines and the budget allow. It splits no character or secret. */
export function firstPage(rest: Excerpt, limit: number, lines = Number.POSITIVE_INFINITY): Excerpt {
  let wanted = lengthOfLines(rest.bytes, lines, limit)
  for (;;) {
    const page = cut(rest, 0, wholeEnd(rest, wanted))
    // Escapes and markers make a page heavier than its bytes.
    const weight = jsonBytes(render(page).toString())
    if (weight <= TEXT_BUDGET) return page
    wanted = lengthOfLines(rest.bytes, lines, Math.floor((wanted * TEXT_BUDGET) / weight))
  }
}

/** Stops inside a line only if the first line alone is longer than `limit`. */
function lengthOfLines(bytes: Buffer, lines: number, limit: number): number {
  let length = 0
  for (let taken = 0; taken < lines && length < bytes.length; taken++) {
    const next = bytes.indexOf(NEWLINE, length) + 1 || bytes.length
    if (next > limit) return length || limit
    length = next
  }
  return length
}

function wholeEnd({ bytes, spans }: Excerpt, wanted: number): number {
  const end = characterStart(bytes, wanted)
  return spans.find((span) => span.start < end && end < span.end)?.end ?? end
}
