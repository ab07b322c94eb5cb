import { MARKER, PLACEHOLDER } from '../../../src-preload/contract/text.ts'
import type { Replaced } from '../../masking/masker.ts'
import type { Caller } from '../tool.ts'
import { refuseWriteBack } from '../write-back.ts'
import type { Excerpt } from './excerpt.ts'

/** Refuses a placeholder in new text, unless the file already holds that very text, as source code about Sotto does. */
export function refusePlaceholders(text: string, file: Excerpt | undefined, caller: Caller): void {
  const held = [MARKER, PLACEHOLDER].filter((placeholder) => file && showsLiterally(file, placeholder))
  const rest = held.reduce((left, placeholder) => left.replaceAll(placeholder, ' '), text)
  refuseWriteBack('The new text', rest, caller)
}

function showsLiterally({ bytes, spans }: Excerpt, text: string): boolean {
  const starts = [0, ...spans.map((span) => span.end)]
  return starts.some((start, index) => bytes.subarray(start, spans[index]?.start).includes(text))
}

/**
 * A secret of `before` that `after` lacks, or has where the masker no longer knows it for one (the line that opens a key
 * block is gone), or has with a letter joined to it (which spoils it, and would test a guess at how it goes on).
 */
export function lostSecret(before: Excerpt, after: Excerpt): Replaced | undefined {
  const left = new Map<string, number>()
  for (const span of after.spans) {
    const secret = withNeighbours(after.bytes, span)
    left.set(secret, (left.get(secret) ?? 0) + 1)
  }
  return before.spans.find((span) => {
    const secret = withNeighbours(before.bytes, span)
    const count = left.get(secret) ?? 0
    left.set(secret, count - 1)
    return count <= 0
  })
}

function withNeighbours(bytes: Buffer, { start, end }: Replaced): string {
  const joined = (at: number): string => String.fromCharCode(bytes[at] ?? 0).replace(/[^\w+/-]/, '')
  return joined(start - 1) + bytes.toString('latin1', start, end) + joined(end)
}
