import { MARKER, type Mark } from '../../src-preload/contract/text.ts'
import type { MaskedBytes, MaskedChunk } from './masked.ts'
import type { Replaced } from './stream.ts'

/** What Sotto itself writes into text: the two placeholders, and the ids of outputs, handles and shells. */
const OWN_TEXT = /\[REDACTED\]|\[secret\]|\b(?:out_[\da-f]{10}|handle-[\da-f]{8}|shell-\d{1,3})\b/g

/**
 * `bytes` masked again without the matches that lie inside Sotto's own text, if there are any. A password such as
 * `secret` or `42` is there by chance, so masking it would hide nothing and break the id.
 */
export function sparingOwnText(bytes: Buffer, matches: Replaced[]): MaskedChunk | undefined {
  const own = bytes.toString('latin1').matchAll(OWN_TEXT)
  let next = own.next().value
  const kept = matches.filter(({ start, end }) => {
    while (next && next.index + next[0].length < end) next = own.next().value
    return !next || start < next.index
  })
  if (kept.length === matches.length) return undefined

  const parts: Buffer[] = []
  const marks: Mark[] = []
  let [from, size] = [0, 0]
  for (const { start, end, label } of kept) {
    parts.push(bytes.subarray(from, start), Buffer.from(MARKER))
    marks.push({ ...label, at: size + start - from })
    size += start - from + MARKER.length
    from = end
  }
  return { bytes: Buffer.concat([...parts, bytes.subarray(from)]) as MaskedBytes, marks }
}
