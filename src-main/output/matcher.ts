// Finds matches in one blob. It runs in the search worker, since a pattern can take any time.
import { isAscii } from 'node:buffer'
import type { Match, Query } from '../../src-preload/contract/outputs.ts'
import { stored } from '../masking/masked.ts'
import { COLOURS, withoutColour } from './colour.ts'
import { countNewlines, type Passage } from './passage.ts'

/** A line counts once, but a very long one once for each stretch of this many characters. */
const STRETCH = 1024
const MAX_FOUND_LENGTH = 200
const SPECIAL = /[\\^$.*+?()[\]{}|]/

/** Where a match starts and ends, in the text without colour. */
type Hit = [start: number, end: number]

/** Throws a clear error for a pattern that is not a regular expression. */
export function compile({ pattern, regex, ignoreCase }: Query): RegExp {
  try {
    return new RegExp(regex ? pattern : RegExp.escape(pattern), ignoreCase ? 'gi' : 'g')
  } catch (error) {
    throw new Error(`The pattern is not a valid regular expression: ${(error as Error).message.split(': ').at(-1)}.`)
  }
}

export class Matcher {
  readonly #pattern: RegExp
  readonly #literal: boolean
  /** The bytes to look for, one character a byte, where plain text needs no pattern and no decoding. */
  readonly #needle: string | undefined
  readonly #bytewise: boolean

  constructor(query: Query) {
    const bytes = Buffer.from(query.pattern)
    this.#pattern = compile(query)
    this.#literal = !query.regex || !SPECIAL.test(query.pattern)
    this.#needle = this.#literal && !query.ignoreCase ? bytes.toString('latin1') : undefined
    this.#bytewise = this.#needle !== undefined || (this.#literal && isAscii(bytes))
  }

  /**
   * Counts the matches that start in the first `size` bytes, and describes those whose number is from `first` to before
   * `last`. The bytes after `size` go on with a line that was too long for the blob.
   */
  search(passage: Pick<Passage, 'start' | 'line' | 'bytes'>, size: number, first: number, last: number): Found {
    const encoding = this.#bytewise || isAscii(passage.bytes) ? 'latin1' : 'utf8'
    const coloured = passage.bytes.toString(encoding)
    const text = withoutColour(coloured)
    const own = size < passage.bytes.length ? withoutColour(passage.bytes.toString(encoding, 0, size)) : text
    const offsetOf = offsets(coloured, encoding)
    const decoded = (from: number, to: number): string => excerpt(text, from, to, encoding)

    const found: Found = { count: 0, matches: [] }
    let [line, counted] = [passage.line, 0]
    for (const [start, end] of this.#literal ? this.#inText(text) : this.#inLines(text)) {
      if (start >= own.length) break
      const number = found.count++
      if (number < first || number >= last) continue
      const offset = offsetOf(start)
      line += countNewlines(passage.bytes.subarray(counted, offset))
      counted = offset
      const [from, to] = shownAround(text, start)
      const match = decoded(start, Math.min(end, start + MAX_FOUND_LENGTH))
      found.matches.push(stored({ offset: passage.start + offset, line, found: match, text: decoded(from, to) }))
    }
    return found
  }

  *#inText(text: string): Generator<Hit> {
    for (let from = 0, lineEnd = -1; from < text.length; ) {
      const hit = this.#find(text, from)
      if (!hit) return
      yield hit
      if (lineEnd < hit[0]) lineEnd = endOfLine(text, hit[0])
      from = Math.min(lineEnd + 1, hit[0] + STRETCH)
    }
  }

  /** A regular expression gets one line at a time, so that it can neither match nor backtrack across lines. */
  *#inLines(text: string): Generator<Hit> {
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = endOfLine(text, start)
      const line = text.slice(start, text[end - 1] === '\r' ? end - 1 : end)
      for (
        let hit = this.#find(line, 0);
        hit;
        hit = hit[0] + STRETCH < line.length && this.#find(line, hit[0] + STRETCH)
      ) {
        yield [start + hit[0], start + hit[1]]
      }
    }
  }

  #find(text: string, from: number): Hit | false {
    if (this.#needle !== undefined) {
      const at = text.indexOf(this.#needle, from)
      return at >= 0 && [at, at + this.#needle.length]
    }
    this.#pattern.lastIndex = from
    const match = this.#pattern.exec(text)
    return match !== null && [match.index, this.#pattern.lastIndex]
  }
}

export interface Found {
  count: number
  matches: Match[]
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from)
  return end < 0 ? text.length : end
}

/** The line that holds `at`, or of a very long line the stretch around it. */
function shownAround(text: string, at: number): Hit {
  const earliest = Math.max(at - STRETCH, 0)
  const start = earliest + text.slice(earliest, at).lastIndexOf('\n') + 1
  const end = at + endOfLine(text.slice(at, at + STRETCH), 0)
  return [start, text[end - 1] === '\r' ? end - 1 : end]
}

function excerpt(text: string, from: number, to: number, encoding: BufferEncoding): string {
  return Buffer.from(text.slice(from, to), encoding).toString()
}

/** Turns rising indexes in the text without colour into byte offsets. U+FFFD is taken for the one byte it mostly was. */
function offsets(coloured: string, encoding: BufferEncoding): (index: number) => number {
  const codes = coloured.matchAll(COLOURS)
  let code: RegExpExecArray | undefined
  let [skipped, done, offset] = [0, 0, 0]
  return (index) => {
    for (code ??= codes.next().value; code && code.index <= index + skipped; code = codes.next().value) {
      skipped += code[0].length
    }
    offset += Buffer.byteLength(coloured.slice(done, index + skipped).replaceAll('\ufffd', '?'), encoding)
    done = index + skipped
    return offset
  }
}
