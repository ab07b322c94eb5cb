import type { Scan } from '../scan.ts'
import { HEX_SEPARATOR, MAX_GAP, TEXT_GAP } from './alphabets.ts'

// A solid byte is one that no alphabet takes for a gap. A gram is the last five solid bytes, six bits each.
const GRAM = 5
const CODE_BITS = 6

/** The sieve looks at one gram in every four bytes, so it can't miss a run of this many solid ones. */
export const SHORTEST_RUN = GRAM + 3

/** 512 KiB: with a thousand values, about one gram in a thousand passes by chance. */
const FILTER_BITS = 17

/** A step adds bytes to a gram. Its low five bits say how far to shift, and the rest is what comes in. A gap is 0. */
const BYTE_STEPS = new Int32Array(256).map((_, byte) => {
  const character = String.fromCharCode(byte)
  if (TEXT_GAP.test(character) || HEX_SEPARATOR.test(character)) return 0
  // Hex digits are read in either case.
  const code = /[A-F]/.test(character) ? byte | 0x20 : byte
  return (((code + 13 * (code >> CODE_BITS)) % (1 << CODE_BITS)) << 5) | CODE_BITS
})

const PAIR_STEPS = new Int32Array(256 * 256)
for (let pair = 0; pair < PAIR_STEPS.length; pair++) {
  const first = BYTE_STEPS[pair & 0xff] as number
  const second = BYTE_STEPS[pair >> 8] as number
  PAIR_STEPS[pair] = (advance(first >> 5, second) << 5) | ((first & 31) + (second & 31))
}

function advance(gram: number, step: number): number {
  return (gram << step) | (step >> 5)
}

/** The multiplier ends in two zero bits, which push out what is left of the sixth byte back. */
function hashOf(gram: number): number {
  return Math.imul(gram, 0x2c1b3c6c)
}

function slotOf(hash: number): number {
  return hash >>> (32 - FILTER_BITS)
}

function bitsOf(hash: number): number {
  return (1 << (hash >> 5)) | (1 << (hash >> 10))
}

export function isSolid(byte: number): boolean {
  return BYTE_STEPS[byte] !== 0
}

/** How many characters in a range of `text` are solid. It stops counting when there are enough for a run. */
export function countSolid(text: string, from: number, to: number): number {
  let count = 0
  for (let at = from; at < to && count < SHORTEST_RUN; at++) if (isSolid(text.charCodeAt(at))) count++
  return count
}

/** The position of the `count`th solid byte before `at`, or of the earliest one that a run could reach back to. */
export function rewind(bytes: Uint8Array, at: number, count: number): number {
  let found = at
  for (let each = at - 1, left = count; left > 0 && each > 0 && found - each <= 2 * MAX_GAP; each--) {
    if (!isSolid(bytes[each] as number)) continue
    found = each
    left--
  }
  return found
}

/** A Bloom filter of every gram of every form. It finds the few places where a run may be, whatever gaps it has. */
export class Sieve {
  readonly #filter = new Int32Array(1 << FILTER_BITS)
  /** The gram that ends where `#nextHit` stopped. */
  #gram = 0

  /** Adds every gram of `text`, one character a byte. */
  add(text: string): void {
    const filter = this.#filter
    for (let at = 0, gram = 0, solid = 0; at < text.length; at++) {
      const step = BYTE_STEPS[text.charCodeAt(at)] as number
      gram = advance(gram, step)
      if (step === 0 || ++solid < GRAM) continue
      const hash = hashOf(gram)
      filter[slotOf(hash)] = (filter[slotOf(hash)] as number) | bitsOf(hash)
    }
  }

  /** Calls `check` with the last byte of each gram that passes. It returns a position up to which all is masked. */
  search(scan: Scan, check: (scan: Scan, last: number) => number): void {
    const { bytes, words } = scan
    const stop = (scan.end + 3) >> 2
    let word = this.#startAt(bytes, scan.from)
    for (word = this.#nextHit(words, word, stop); word < stop; word = this.#nextHit(words, word, stop)) {
      let last = 4 * word + 3
      while (last >= 4 * word && !isSolid(bytes[last] as number)) last--
      // A word of gaps alone leaves the gram as it was, and that one has been checked.
      const maskedTo = last < 4 * word ? 0 : check(scan, last)
      word++
      if (maskedTo <= 4 * word) continue
      // Another run matters only if it goes further, and then one of its last four grams is still to come.
      const overlap = rewind(bytes, maskedTo, SHORTEST_RUN - GRAM)
      if (overlap >> 2 > word) word = this.#startAt(bytes, overlap)
    }
  }

  /** Returns the word that holds `at`, with the gram that leads up to it in place. */
  #startAt(bytes: Uint8Array, at: number): number {
    const start = at & ~3
    let gram = 0
    for (let each = rewind(bytes, start, GRAM - 1); each < start; each++) {
      gram = advance(gram, BYTE_STEPS[bytes[each] as number] as number)
    }
    this.#gram = gram
    return start >> 2
  }

  /** The hot loop. Returns the first word from `from` on that ends in a gram which passes, or `stop`. */
  #nextHit(words: Int32Array, from: number, stop: number): number {
    const filter = this.#filter
    let gram = this.#gram
    let word = from
    for (; word < stop; word++) {
      const four = words[word] as number
      gram = advance(advance(gram, PAIR_STEPS[four & 0xffff] as number), PAIR_STEPS[four >>> 16] as number)
      const hash = hashOf(gram)
      if ((bitsOf(hash) & ~(filter[slotOf(hash)] as number)) === 0) break
    }
    this.#gram = gram
    return word
  }
}
