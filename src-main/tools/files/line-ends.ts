import { countNewlines } from '../../output/passage.ts'

export type LineEnd = '\n' | '\r\n'

/** The line end that most of a file's lines have. */
export function lineEndOf(bytes: Buffer): LineEnd {
  let crlf = 0
  for (let at = bytes.indexOf('\r\n'); at >= 0; at = bytes.indexOf('\r\n', at + 2)) crlf++
  return crlf > 0 && crlf * 2 >= countNewlines(bytes) ? '\r\n' : '\n'
}

export function withLineEnd(text: string, lineEnd: LineEnd): string {
  return text.replace(/\r?\n/g, lineEnd)
}
