import { insert, mayHold, newFilter } from '../filter.ts'
import type { Scan } from '../scan.ts'
import { BYTE_STEPS, GRAM, isSolid, rewind, STRIDE } from './grams.ts'

// What the hot loop uses is a constant of this module: V8 checks a declaration or an import in every turn.
const WORD = STRIDE
const holds = mayHold
const advance = (gram: number, step: number): number => (gram << step) | (step >> 5)

const PAIR_STEPS = new Int32Array(256 * 256)
for (let pair = 0; pair < PAIR_STEPS.length; pair++) {
  const first = BYTE_STEPS[pair & 0xff] as number
  const second = BYTE_STEPS[pair >> 8] as number
  PAIR_STEPS[pair] = (advance(first >> 5, second) << 5) | ((first & 31) + (second & 31))
}

/** The gram after one more byte. Its top two bits are left over from the sixth byte back, and mean nothing. */
const withByte = (gram: number, byte: number): number => advance(gram, BYTE_STEPS[byte] as number)

const withPair = (gram: number, pair: number): number => advance(gram, PAIR_STEPS[pair] as number)

/** The gram after four more bytes. */
const withWord = (gram: number, word: number): number => withPair(withPair(gram, word & 0xffff), word >>> 16)

// The multipliers end in two zero bits, to drop the gram's top two.
const quickHash = (gram: number): number => Math.imul(gram, 0x2c1b3c6c)
const sureHash = (gram: number): number => Math.imul(gram, 0x297a2d3c)
const quickBits = (gram: number): number => Math.imul(gram, 0x61c88644)
/** Few bits, so that this filter still works when thousands of values have filled the other. */
const sureBits = (hash: number): number => (1 << (hash >> 2)) | (1 << (hash >> 7))

const placeOf = (hash: number, size: number): number => (hash >>> 12) & (size - 1)

/** The quick filter starts small, so that a few dozen values stay close to the processor. */
const SMALL_SIZE = 128 * 1024
const LARGE_SIZE = 1024 * 1024
const MOST_GRAMS_IF_SMALL = SMALL_SIZE / 4

/** Finds the few places where a run of some form may be, whatever gaps it has, with two Bloom filters of their grams. */
export class Sieve {
  #quickSize = SMALL_SIZE
  #quick = newFilter(SMALL_SIZE)
  /** Asked only when the quick one says yes. With a thousand values, hardly a gram passes both by chance. */
  readonly #sure = newFilter(LARGE_SIZE)
  /** Every gram, until the quick filter has grown. Repeats too, since a filter can take a new one for a repeat. */
  #grams: number[] | undefined = []
  #distinct = 0
  /** The gram that ends where `#nextHit` stopped. */
  #gram = 0

  /** Adds every gram of `bytes`. */
  add(bytes: Uint8Array): void {
    for (let at = 0, gram = 0, solid = 0; at < bytes.length; at++) {
      const byte = bytes[at] as number
      gram = withByte(gram, byte)
      if (!isSolid(byte) || ++solid < GRAM) continue
      insert(this.#sure, placeOf(sureHash(gram), LARGE_SIZE), sureBits(sureHash(gram)))
      if (this.#addQuick(gram)) this.#distinct++
      this.#grams?.push(gram)
    }
    if (this.#grams && this.#distinct > MOST_GRAMS_IF_SMALL) {
      this.#quickSize = LARGE_SIZE
      this.#quick = newFilter(LARGE_SIZE)
      for (const gram of this.#grams) this.#addQuick(gram)
      this.#grams = undefined
    }
  }

  /** Calls `check` with the end of each gram that passes. It returns a position up to which all is masked. */
  search(scan: Scan, check: (scan: Scan, end: number) => number): void {
    const { bytes, view, end } = scan
    let word = this.#startAt(bytes, scan.from)
    for (word = this.#nextHit(view, word, end); word < end; word = this.#nextHit(view, word, end)) {
      const first = word
      word += WORD
      if (!this.#isSure(this.#gram)) continue
      let last = word - 1
      while (last >= first && !isSolid(bytes[last] as number)) last--
      // A word of gaps alone leaves the gram as it was, and that one has been checked.
      const maskedTo = last < first ? 0 : check(scan, last + 1)
      if (maskedTo <= word) continue
      // Another run matters only if it goes further, and then one of its last four grams is still to come.
      const overlap = rewind(bytes, maskedTo, STRIDE - 1)
      if (overlap >= word + WORD) word = this.#startAt(bytes, overlap)
    }
  }

  #addQuick(gram: number): boolean {
    return insert(this.#quick, placeOf(quickHash(gram), this.#quickSize), quickBits(gram))
  }

  /** Returns the start of the word that holds `at`, with the gram that leads up to it in place. */
  #startAt(bytes: Uint8Array, at: number): number {
    const start = at & ~3
    let gram = 0
    for (let each = rewind(bytes, start, GRAM - 1); each < start; each++) gram = withByte(gram, bytes[each] as number)
    this.#gram = gram
    return start
  }

  /**
   * The hot loop. Returns the start of the first word from `from` on whose last gram passes the quick filter, or a
   * position from `end` on. It returns at each hit, because a call inside the loop would cost it its registers.
   */
  #nextHit(text: DataView, from: number, end: number): number {
    const quick = this.#quick
    const size = this.#quickSize
    let gram = this.#gram | 0
    // Two words a turn, which saves a fifth of the time.
    for (let word = from; word < end; word = (word + 2 * WORD) | 0) {
      gram = withWord(gram, text.getInt32(word, true))
      if (holds(quick, placeOf(quickHash(gram), size), quickBits(gram))) return this.#stopAt(word, gram)
      gram = withWord(gram, text.getInt32((word + WORD) | 0, true))
      if (holds(quick, placeOf(quickHash(gram), size), quickBits(gram))) return this.#stopAt(word + WORD, gram)
    }
    return end
  }

  #stopAt(word: number, gram: number): number {
    this.#gram = gram
    return word
  }

  #isSure(gram: number): boolean {
    return holds(this.#sure, placeOf(sureHash(gram), LARGE_SIZE), sureBits(sureHash(gram)))
  }
}
