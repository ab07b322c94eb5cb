import { closeSync, constants, openSync, readSync, type Stats, statSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import type { Masker } from '../../masking/masker.ts'
import { countNewlines, NEWLINE } from '../../output/passage.ts'
import { cut, type Excerpt } from './excerpt.ts'

/**
 * How much of a file is masked on each side of the part that is wanted, so that any part of a huge file is ready at once.
 * A secret is recognised from what lies within this distance of it; the largest private keys are a twentieth as long.
 */
const MARGIN = 256 * 1024

/** The most that is read and masked in one go: a few milliseconds of the main process. */
export const BLOCK = 2 * 1024 * 1024

/** There is no text to read at a path. */
export class NoText extends Error {}

/** Refuses what the masker could not read: in UTF-16, say, a key has a NUL between its characters. */
export function checkText(bytes: Buffer, name: string): void {
  if (!bytes.includes(0)) return
  throw new NoText(
    `${name} is binary or UTF-16, and the file tools handle only UTF-8 text. A command such as file or iconv can read it.`,
  )
}

function kindOf(stats: Stats): string {
  if (stats.isDirectory()) return 'a folder'
  if (stats.isFIFO()) return 'a named pipe'
  return stats.isSocket() ? 'a socket' : 'a device'
}

/**
 * An open regular file. Its reads are synchronous, which for thousands of small files takes a quarter of the time.
 * Each is short, and its path has just been resolved or walked without blocking, so its disk is known to answer.
 */
export class TextFile implements Disposable {
  /** What errors call it. */
  readonly name: string
  /** Files under /proc say 0 whatever they hold. */
  readonly size: number
  readonly #fd: number

  /** `path` is a real path. */
  constructor(path: string, name: string) {
    // Merely opening a pipe or a device can block, or have an effect.
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats) throw missing(name)
    if (!stats.isFile()) throw new NoText(`${name} is ${kindOf(stats)}, not a file.`)
    this.#fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW)
    this.name = name
    this.size = stats.size
  }

  [Symbol.dispose](): void {
    closeSync(this.#fd)
  }

  bytes(start: number, end: number): Buffer {
    const buffer = Buffer.allocUnsafe(Math.max(Math.min(end, this.size || end) - start, 0))
    let length = 0
    while (length < buffer.length) {
      const bytesRead = readSync(this.#fd, buffer, length, buffer.length - length, start + length)
      if (bytesRead === 0) break
      length += bytesRead
    }
    return buffer.subarray(0, length)
  }

  /** A range of the file, masked together with its surroundings before it is cut from them. */
  excerpt(start: number, end: number, masker: Masker): Excerpt {
    const from = Math.max(start - MARGIN, 0)
    const bytes = this.bytes(from, end + MARGIN)
    checkText(bytes, this.name)
    return cut({ bytes, spans: masker.spans(bytes) }, start - from, end - from)
  }

  /** The offset at which a line starts. The first line is 1. */
  async offsetOfLine(line: number, signal: AbortSignal): Promise<number> {
    let reached = 1
    for (let start = 0; reached < line; start += BLOCK) {
      await setImmediate(null, { signal })
      const block = this.bytes(start, start + BLOCK)
      checkText(block, this.name)
      if (block.length === 0) throw new Error(`${this.name} ends before line ${line}.`)
      const lines = countNewlines(block)
      if (reached + lines >= line) return start + afterNewlines(block, line - reached)
      reached += lines
    }
    return 0
  }
}

function afterNewlines(bytes: Buffer, count: number): number {
  let at = 0
  for (let passed = 0; passed < count; passed++) at = bytes.indexOf(NEWLINE, at) + 1
  return at
}

export function missing(name: string): Error {
  return new NoText(`${name} does not exist.`)
}
