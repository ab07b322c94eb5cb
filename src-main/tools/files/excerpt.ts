import { MARKER } from '../../../src-preload/contract/text.ts'
import type { Replaced } from '../../masking/masker.ts'

/** Real bytes of a file and the secrets in them. The bytes leave the file tools only through `render`. */
export interface Excerpt {
  bytes: Buffer
  spans: Replaced[]
}

const BOM = Buffer.from('\ufeff')

export function bomLength(bytes: Buffer): number {
  return bytes.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0
}

/** A part of an excerpt. What it keeps of a secret is still a span, however little that is. */
export function cut({ bytes, spans }: Excerpt, from: number, to = bytes.length): Excerpt {
  const part = bytes.subarray(from, to)
  return {
    bytes: part,
    spans: spans
      .map(({ start, end, label }) => ({
        start: Math.max(start - from, 0),
        end: Math.min(end - from, part.length),
        label,
      }))
      .filter(({ start, end }) => start < end),
  }
}

/** The same excerpt with a span for each line of a secret, so that its masked text has as many lines as the file. */
export function lineByLine({ bytes, spans }: Excerpt): Excerpt {
  const split = spans.flatMap(({ start, end, label }) => {
    const lines = bytes.toString('latin1', start, end).matchAll(/[^\r\n]+/g)
    return Array.from(lines, ({ 0: line, index }) => ({
      start: start + index,
      end: start + index + line.length,
      label,
    }))
  })
  return { bytes, spans: split }
}

/** The bytes with a marker for each secret. */
export function render({ bytes, spans }: Excerpt, markerOf: (span: Replaced) => string = () => MARKER): Buffer {
  if (spans.length === 0) return bytes
  const parts: Buffer[] = []
  let from = 0
  for (const span of spans) {
    parts.push(bytes.subarray(from, span.start), Buffer.from(markerOf(span)))
    from = span.end
  }
  parts.push(bytes.subarray(from))
  return Buffer.concat(parts)
}
