import { constants, type Stats } from 'node:fs'
import { type FileHandle, open, stat } from 'node:fs/promises'
import type { Masker } from '../../masking/masker.ts'
import { countNewlines, NEWLINE } from '../../output/passage.ts'
import { unlessMissing } from '../../store/files.ts'
import { cut, type Excerpt } from './excerpt.ts'

/**
 * How much of a file is masked on each side of the part that is wanted, so that any part of a huge file is ready at once.
 * A secret is recognised from what lies within this distance of it; the largest private keys are a twentieth as long.
 */
const MARGIN = 256 * 1024

/** The most that is read and masked in one go: a few milliseconds of the main process. */
export const BLOCK = 2 * 1024 * 1024

export class NotText extends Error {}

/** Refuses what the masker could not read: in UTF-16, say, a key has a NUL between its characters. */
export function checkText(bytes: Buffer, name: string): void {
  if (!bytes.includes(0)) return
  throw new NotText(
    `${name} is binary or UTF-16, and the file tools handle only UTF-8 text. A command such as file or iconv can read it.`,
  )
}

function kindOf(stats: Stats): string {
  if (stats.isDirectory()) return 'a folder'
  if (stats.isFIFO()) return 'a named pipe'
  return stats.isSocket() ? 'a socket' : 'a device'
}

/** An open regular file. `name` is what errors call it. */
export class TextFile {
  readonly name: string
  /** Files under /proc say 0 whatever they hold. */
  readonly size: number
  readonly #handle: FileHandle

  private constructor(handle: FileHandle, name: string, size: number) {
    this.#handle = handle
    this.name = name
    this.size = size
  }

  /** Runs `use` on the file at a real path, or resolves to `undefined` if there is none. */
  static async with<T>(path: string, name: string, use: (file: TextFile) => Promise<T>): Promise<T | undefined> {
    // Merely opening a pipe or a device can block, or have an effect.
    const stats = await unlessMissing(stat(path))
    if (!stats) return undefined
    if (!stats.isFile()) throw new NotText(`${name} is ${kindOf(stats)}, not a file.`)
    const handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW)
    try {
      return await use(new TextFile(handle, name, stats.size))
    } finally {
      await handle.close()
    }
  }

  async bytes(start: number, end: number): Promise<Buffer> {
    const buffer = Buffer.allocUnsafe(Math.max(Math.min(end, this.size || end) - start, 0))
    let length = 0
    while (length < buffer.length) {
      const { bytesRead } = await this.#handle.read(buffer, length, buffer.length - length, start + length)
      if (bytesRead === 0) break
      length += bytesRead
    }
    return buffer.subarray(0, length)
  }

  /** A range of the file, masked together with its surroundings before it is cut from them. */
  async excerpt(start: number, end: number, masker: Masker): Promise<Excerpt> {
    const from = Math.max(start - MARGIN, 0)
    const bytes = await this.bytes(from, end + MARGIN)
    checkText(bytes, this.name)
    return cut({ bytes, spans: masker.spans(bytes) }, start - from, end - from)
  }

  /** The offset at which a line starts. The first line is 1. */
  async offsetOfLine(line: number, signal: AbortSignal): Promise<number> {
    let reached = 1
    for (let start = 0; reached < line; start += BLOCK) {
      signal.throwIfAborted()
      const block = await this.bytes(start, start + BLOCK)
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
  return new Error(`${name} does not exist.`)
}
