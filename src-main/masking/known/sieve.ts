import type { Scan } from '../scan.ts'
import { BYTE_STEPS, GRAM, isSolid, rewind, STRIDE } from './grams.ts'

// What the hot loop uses is a constant of this module: V8 checks a declaration or an import in every turn.
const WORD = STRIDE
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

// Each filter gives a gram two bits in one slot.
const quickBits = (gram: number, hash: number): number => (1 << gram) | (1 << (hash >> 9))
const sureBits = (hash: number): number => (1 << (hash >> 4)) | (1 << (hash >> 9))
/** Tests `quickBits` in fewer steps. The answer is the low bit. */
const test = (quick: DataView, last: number, gram: number): number => {
  const hash = quickHash(gram)
  const slot = quick.getInt32(slotOf(hash, last), true)
  return (slot >> gram) & (slot >> (hash >> 9))
}

/** Where a hash has its slot in a filter, whose last slot is at `last`. */
const slotOf = (hash: number, last: number): number => (hash >>> 12) & last

/** The quick filter starts small, so that a few dozen values stay close to the processor. */
const SMALL_BYTES = 64 * 1024
const LARGE_BYTES = 1024 * 1024

/** Finds the few places where a run of some form may be, whatever gaps it has, with two Bloom filters of their grams. */
export class Sieve {
  #quick = filterOf(SMALL_BYTES)
  /** Asked only when the quick one says yes. With a thousand values, hardly a gram passes both by chance. */
  readonly #sure = filterOf(LARGE_BYTES)
  /** Every gram, until the quick filter has grown. */
  #grams: number[] | undefined = []
  /** The gram that ends where `#nextHit` stopped. */
  #gram = 0

  /** Adds every gram of `bytes`. */
  add(bytes: Uint8Array): void {
    for (let at = 0, gram = 0, solid = 0; at < bytes.length; at++) {
      const byte = bytes[at] as number
      gram = withByte(gram, byte)
      if (!isSolid(byte) || ++solid < GRAM) continue
      const isNew = insert(this.#sure, sureHash(gram), sureBits(sureHash(gram)))
      if (this.#addQuick(gram) || isNew) this.#grams?.push(gram)
    }
    if (this.#grams && this.#grams.length > SMALL_BYTES / 2) {
      this.#quick = filterOf(LARGE_BYTES)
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
    return insert(this.#quick, quickHash(gram), quickBits(gram, quickHash(gram)))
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
   * position from `end` on. It calls nothing that V8 would not inline, so that all it needs stays in registers.
   */
  #nextHit(text: DataView, from: number, end: number): number {
    const quick = this.#quick
    const last = quick.byteLength - 4
    let gram = this.#gram | 0
    // Two words a turn, which saves a fifth of the time.
    for (let word = from; word < end; word = (word + 2 * WORD) | 0) {
      const early = withWord(gram, text.getInt32(word, true))
      gram = withWord(early, text.getInt32((word + WORD) | 0, true))
      const earlyPasses = test(quick, last, early)
      if (((earlyPasses | test(quick, last, gram)) & 1) === 0) continue
      this.#gram = earlyPasses & 1 ? early : gram
      return earlyPasses & 1 ? word : word + WORD
    }
    return end
  }

  #isSure(gram: number): boolean {
    const hash = sureHash(gram)
    return (sureBits(hash) & ~this.#sure.getInt32(slotOf(hash, LARGE_BYTES - 4), true)) === 0
  }
}

function filterOf(bytes: number): DataView {
  return new DataView(new ArrayBuffer(bytes))
}

/** Returns whether this changed the filter. */
function insert(filter: DataView, hash: number, bits: number): boolean {
  const slot = slotOf(hash, filter.byteLength - 4)
  const before = filter.getInt32(slot, true)
  filter.setInt32(slot, before | bits, true)
  return (before | bits) !== before
}
