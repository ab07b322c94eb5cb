import type { Scan } from './scan.ts'

/** Where the first bytes of a pattern are worth holding back. */
export type HeadPlace = 'anywhere' | 'word start'

/** Whatever is longer than this, its own finder holds back. */
export const LONGEST_HEAD = 7

/** The beginnings of patterns that are still too short for any finder to notice. */
export class Heads {
  /** By a hash of the bytes, last one first. A collision only holds a few bytes back for longer than it had to. */
  readonly #places = new Map<number, HeadPlace>()

  /** Adds `head` and every shorter beginning of it. */
  add(head: string, place: HeadPlace): void {
    for (let length = 1; length <= head.length; length++) {
      let hash = 0
      for (let at = length - 1; at >= 0; at--) hash = mix(hash, head.charCodeAt(at))
      if (this.#places.get(hash) !== 'anywhere') this.#places.set(hash, place)
    }
  }

  holdTail(scan: Scan): void {
    let hash = 0
    for (let at = scan.end - 1; at >= scan.end - LONGEST_HEAD; at--) {
      hash = mix(hash, scan.byte(at))
      const place = this.#places.get(hash)
      if (place === 'anywhere' || (place && scan.startsWord(at))) scan.hold(at)
    }
  }
}

/** Stays within 30 bits, which V8 keeps unboxed. */
function mix(hash: number, byte: number): number {
  return (Math.imul(hash, 263) + byte + 1) & 0x3fffffff
}
