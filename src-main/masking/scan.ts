import type { Label } from '../../src-preload/contract/text.ts'
import { ALPHANUMERIC, type ByteClass } from './byte-class.ts'

/** Bytes to replace. */
export interface Span {
  start: number
  end: number
  label: Label
  /** For a span found by its shape: the secret, one character a byte, unless it is too long to hold. */
  value?: string
}

/** `open`: more may come. `cut`: more would have come. */
export type Ending = 'open' | 'complete' | 'cut'

export type Finder = (scan: Scan, at: number) => void

/** No finder looks further back than this from where a pass begins. */
export const LOOKBEHIND = 2048

/** Line feeds before the first byte, so that a stream starts as a line does and looking back needs no bounds check. */
const MARGIN = 8

/** Zeros after the last byte, so that the hot loops can read whole words past it. */
const PADDING = 16

/** A stretch shorter than this is quicker to read again than to look up. */
const LONG_STRETCH = 64

/**
 * The recent bytes of a stream, and what one pass over them found. Positions are indexes into `bytes`.
 *
 * Chunking can't change the result, because every finder keeps one rule: it reports only what no later byte can alter.
 * When it reaches the end undecided, it calls `hold` or `retry` and decides again in the next pass.
 */
export class Scan {
  bytes = Buffer.alloc(1024, '\n')
  /** The same memory, for the hot loops: V8 reads a view in fewer steps than a typed array. */
  view = new DataView(this.bytes.buffer)
  /** Where this pass begins. */
  from = MARGIN
  end = MARGIN
  /** The position in the stream of `bytes[0]`. */
  offset = -MARGIN
  ending: Ending = 'open'
  spans: Span[] = []
  /** The first byte that may yet become part of a span. */
  heldFrom = MARGIN
  /** Where the next pass begins. */
  retryFrom = MARGIN
  /** Finders in the middle of a secret that is too long to hold back, and where each goes on. */
  readonly carried = new Map<Finder, number>()
  readonly #longStretches = new Map<ByteClass, { from: number; to: number }>()

  reset(): void {
    this.bytes.fill('\n', 0, MARGIN)
    this.from = this.end = this.heldFrom = this.retryFrom = MARGIN
    this.offset = -MARGIN
    if (this.carried.size > 0) this.carried.clear()
  }

  /** Takes over the state of `other`, between two passes. */
  copy(other: Scan): void {
    this.reset()
    this.reserve(other.end)
    other.bytes.copy(this.bytes, 0, 0, other.end)
    this.end = other.end
    this.offset = other.offset
    this.heldFrom = other.heldFrom
    this.retryFrom = other.retryFrom
    for (const [finder, at] of other.carried) this.carried.set(finder, at)
  }

  /** Makes room for `size` more bytes. Returns how many old ones it dropped, which never includes `keepFrom`. */
  reserve(size: number, keepFrom = this.end): number {
    if (this.end + size + PADDING <= this.bytes.length) return 0
    const dropped = Math.max(0, Math.min(keepFrom, this.retryFrom - LOOKBEHIND)) & ~3
    const kept = this.bytes.subarray(dropped, this.end)
    // Spare room for as much again as is kept, so that each byte is moved a bounded number of times.
    const needed = (2 * kept.length + size + PADDING + 3) & ~3
    if (needed > this.bytes.length) {
      this.bytes = Buffer.alloc(needed + 4 * LOOKBEHIND)
      this.view = new DataView(this.bytes.buffer)
    }
    this.bytes.set(kept)
    this.offset += dropped
    this.end -= dropped
    this.heldFrom -= dropped
    this.retryFrom -= dropped
    for (const [finder, at] of this.carried) this.carried.set(finder, at - dropped)
    return dropped
  }

  /** Starts a pass over the bytes that are new or were left undecided. */
  begin(ending: Ending): void {
    for (let at = this.end; at < this.end + PADDING; at++) this.bytes[at] = 0
    this.ending = ending
    this.from = this.retryFrom
    this.heldFrom = this.retryFrom = this.end
    if (this.spans.length > 0) this.spans = []
    if (this.#longStretches.size > 0) this.#longStretches.clear()
    if (this.carried.size === 0) return
    const carried = [...this.carried]
    this.carried.clear()
    for (const [finder, at] of carried) finder(this, at)
  }

  /** Whether the byte at `at` has yet to arrive. */
  awaits(at: number): boolean {
    return at >= this.end && this.ending === 'open'
  }

  /** Has the next pass look at `at` again. */
  retry(at: number): void {
    if (at < this.retryFrom) this.retryFrom = at
  }

  /** Keeps the bytes from `start` on out of the output for now. `cause` is the position that leads a pass to them. */
  hold(start: number, cause = start): void {
    if (start < this.heldFrom) this.heldFrom = start
    this.retry(Math.min(start, cause))
  }

  byte(at: number): number {
    return this.bytes[at] as number
  }

  is(at: number, members: ByteClass): boolean {
    return members[this.byte(at)] === 1
  }

  /** The bytes in a range, one character each. */
  text(from: number, to: number): string {
    return this.bytes.toString('latin1', Math.max(from, 0), Math.min(to, this.end))
  }

  /** The position after up to `most` members from `from` on. No class holds zero, so this stops at the end. */
  skip(from: number, members: ByteClass, most: number): number {
    const { bytes } = this
    const limit = from + most
    let at = from
    while (at < limit && members[bytes[at] as number] === 1) at++
    return at
  }

  /** The position of the first of up to `most` members that end at `to`. */
  skipBack(to: number, members: ByteClass, most: number): number {
    const { bytes } = this
    const limit = Math.max(to - most, 1)
    let at = to
    while (at > limit && members[bytes[at - 1] as number] === 1) at--
    return at
  }

  /** `skip` with no limit. A pass reads a long stretch once, however many finders start inside it. */
  skipAll(from: number, members: ByteClass): number {
    const near = this.skip(from, members, LONG_STRETCH)
    if (near < from + LONG_STRETCH) return near
    const seen = this.#longStretches.get(members)
    if (seen && seen.from <= near && near <= seen.to) return seen.to
    const to = this.skip(near, members, this.end)
    this.#longStretches.set(members, { from, to })
    return to
  }

  /** Whether no letter or digit comes just before `at`, the end of an escape such as `\n` or `%3D` aside. */
  startsWord(at: number): boolean {
    return !this.is(at - 1, ALPHANUMERIC) || this.byte(at - 2) === BACKSLASH || this.byte(at - 3) === PERCENT
  }
}

const BACKSLASH = 0x5c
const PERCENT = 0x25
