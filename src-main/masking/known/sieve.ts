import type { Scan } from '../scan.ts'
import { BYTE_STEPS, GRAM, isSolid, rewind, STRIDE } from './grams.ts'

// What the hot loop uses is a constant of this module: V8 checks a declaration or an import in every turn.
const advance = (gram: number, step: number): number => (gram << step) | (step >> 5)

const PAIR_STEPS = new Int32Array(256 * 256)
for (let pair = 0; pair < PAIR_STEPS.length; pair++) {
  const first = BYTE_STEPS[pair & 0xff] as number
  const second = BYTE_STEPS[pair >> 8] as number
  PAIR_STEPS[pair] = (advance(first >> 5, second) << 5) | ((first & 31) + (second & 31))
}

/** The gram after one more byte. Its top two bits are left over from the sixth byte back, and mean nothing. */
const withByte = (gram: number, byte: number): number => advance(gram, BYTE_STEPS[byte] as number)

/** The gram after four more bytes. */
const withWord = (gram: number, word: number): number =>
  advance(advance(gram, PAIR_STEPS[word & 0xffff] as number), PAIR_STEPS[word >>> 16] as number)

// The multipliers end in two zero bits, to drop the gram's top two.
const quickHash = (gram: number): number => Math.imul(gram, 0x2c1b3c6c)
const sureHash = (gram: number): number => Math.imul(gram, 0x297a2d3c)

// Each filter gives a gram two bits in one slot.
const quickBits = (gram: number, hash: number): number => (1 << gram) | (1 << (hash >> 9))
const sureBits = (hash: number): number => (1 << (hash >> 4)) | (1 << (hash >> 9))
/** Tests `quickBits` in fewer steps. The answer is the low bit. */
const test = (slot: number, gram: number, hash: number): number => (slot >> gram) & (slot >> (hash >> 9))

/** The quick filter starts at 64 KiB, so that a few dozen values stay close to the processor, and grows to 1 MiB. */
const SMALL_BITS = 14
const LARGE_BITS = 18

/** Finds the few places where a run of some form may be, whatever gaps it has, with two Bloom filters of their grams. */
export class Sieve {
  #quick = new Int32Array(1 << SMALL_BITS)
  /** Asked only when the quick one says yes. With a thousand values, hardly a gram passes both by chance. */
  readonly #sure = new Int32Array(1 << LARGE_BITS)
  /** Every gram, until the quick filter has grown. */
  #grams: number[] | undefined = []
  /** The gram that ends where `#nextHit` stopped. */
  #gram = 0

  /** Adds every gram of `text`, one character a byte. */
  add(text: string): void {
    for (let at = 0, gram = 0, solid = 0; at < text.length; at++) {
      const byte = text.charCodeAt(at)
      gram = withByte(gram, byte)
      if (!isSolid(byte) || ++solid < GRAM) continue
      const isNew = insert(this.#sure, sureHash(gram), sureBits(sureHash(gram)))
      if (this.#addQuick(gram) || isNew) this.#grams?.push(gram)
    }
    if (this.#grams && this.#grams.length > 2 * this.#quick.length) {
      this.#quick = new Int32Array(1 << LARGE_BITS)
      for (const gram of this.#grams) this.#addQuick(gram)
      this.#grams = undefined
    }
  }

  /** Calls `check` with the end of each gram that passes. It returns a position up to which all is masked. */
  search(scan: Scan, check: (scan: Scan, end: number) => number): void {
    const { bytes, words } = scan
    const stop = (scan.end + 3) >> 2
    let word = this.#startAt(bytes, scan.from)
    for (word = this.#nextHit(words, word, stop); word < stop; word = this.#nextHit(words, word, stop)) {
      let last = 4 * word + 3
      while (last >= 4 * word && !isSolid(bytes[last] as number)) last--
      // A word of gaps alone leaves the gram as it was, and that one has been checked.
      const maskedTo = last < 4 * word ? 0 : check(scan, last + 1)
      word++
      if (maskedTo <= 4 * word) continue
      // Another run matters only if it goes further, and then one of its last four grams is still to come.
      const overlap = rewind(bytes, maskedTo, STRIDE - 1)
      if (overlap >> 2 > word) word = this.#startAt(bytes, overlap)
    }
  }

  #addQuick(gram: number): boolean {
    return insert(this.#quick, quickHash(gram), quickBits(gram, quickHash(gram)))
  }

  /** Returns the word that holds `at`, with the gram that leads up to it in place. */
  #startAt(bytes: Uint8Array, at: number): number {
    const start = at & ~3
    let gram = 0
    for (let each = rewind(bytes, start, GRAM - 1); each < start; each++) gram = withByte(gram, bytes[each] as number)
    this.#gram = gram
    return start >> 2
  }

  /** The hot loop. Returns the first word from `from` on that ends in a gram which passes, or one from `stop` on. */
  #nextHit(words: Int32Array, from: number, stop: number): number {
    const quick = this.#quick
    const shift = shiftFor(quick)
    let gram = this.#gram | 0
    // Two words a turn, which saves a fifth of the time.
    for (let word = from; word < stop; word += 2) {
      const early = withWord(gram, words[word] as number)
      gram = withWord(early, words[word + 1] as number)
      const earlyHash = quickHash(early)
      const hash = quickHash(gram)
      const earlyPasses = test(quick[earlyHash >>> shift] as number, early, earlyHash)
      const passes = test(quick[hash >>> shift] as number, gram, hash)
      if (((earlyPasses | passes) & 1) === 0) continue
      if (earlyPasses & 1 && this.#stopsAt(early)) return word
      if (passes & 1 && this.#stopsAt(gram)) return word + 1
    }
    return stop
  }

  #stopsAt(gram: number): boolean {
    const hash = sureHash(gram)
    this.#gram = gram
    return (sureBits(hash) & ~(this.#sure[hash >>> (32 - LARGE_BITS)] as number)) === 0
  }
}

/** How far a hash is shifted to give a slot of `filter`. */
function shiftFor(filter: Int32Array): number {
  return Math.clz32(filter.length - 1)
}

/** Returns whether this changed the filter. */
function insert(filter: Int32Array, hash: number, bits: number): boolean {
  const slot = hash >>> shiftFor(filter)
  const before = filter[slot] as number
  filter[slot] = before | bits
  return filter[slot] !== before
}
