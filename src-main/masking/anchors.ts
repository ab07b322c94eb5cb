import type { HeadPlace, Heads } from './heads.ts'
import type { Finder, Scan } from './scan.ts'

/** Exact bytes to look for, and what to do where they stand. */
export interface Anchor {
  /** One character a byte. In lower case, if `anyCase`. */
  text: string
  anyCase?: boolean
  /** Set when the anchor itself may be masked, so that a part of it must be held back. */
  held?: HeadPlace
  found: Finder
}

/** An anchor, one of its grams, and how far into it that begins. Entries that share a slot are linked. */
interface Entry {
  anchor: Anchor
  gram: number
  shift: number
  next: Entry | undefined
}

/** A gram is four bytes, cut to five bits each. That drops letter case, and leaves 32 values for "any byte". */
const GRAM_BYTES = 4
const GRAM_MASK = 0x1f1f1f1f
const TABLE_BITS = 18
const LOWER_CASE_BIT = 0x20

// Constants and not declarations, which V8 would have to check in each turn of the hot loop for being reassigned.
const slotOf = (gram: number): number => Math.imul(gram, 0x2c1b3c6d) >>> (32 - TABLE_BITS)
/** One of eight bits, which tells most grams that share a slot apart without a look at the entries. */
const signOf = (gram: number): number => 1 << (Math.imul(gram, 0x297a2d39) >>> 29)
const passes = (table: Uint8Array, gram: number): boolean => ((table[slotOf(gram)] as number) & signOf(gram)) !== 0
/** The gram made of the second half of one word and the first half of the next. */
const straddling = (first: number, second: number): number => (first >>> 16) | (second << 16)

/** Finds any number of anchors in one pass, by looking up the gram at every second byte. */
export class Anchors {
  readonly #heads: Heads
  /** For each slot, the signs of its grams. */
  readonly #table = new Uint8Array(1 << TABLE_BITS)
  readonly #entries = new Map<number, Entry>()

  constructor(heads: Heads) {
    this.#heads = heads
  }

  add(anchor: Anchor): void {
    const { text, held } = anchor
    // Of two neighbouring grams, one always starts at an even position.
    for (const shift of text.length > GRAM_BYTES ? [0, 1] : [-1, 0]) {
      for (const gram of gramsOf(text, shift)) {
        const slot = slotOf(gram)
        this.#table[slot] = (this.#table[slot] as number) | signOf(gram)
        this.#entries.set(slot, { anchor, gram, shift, next: this.#entries.get(slot) })
      }
    }
    if (held) this.#heads.add(text.slice(0, Math.min(GRAM_BYTES, text.length - 1)), held)
  }

  search(scan: Scan): void {
    const { words } = scan
    const table = this.#table
    const stop = (scan.end >> 2) + 2
    let word = nextHit(words, table, scan.from >> 2, stop)
    for (; word < stop; word = nextHit(words, table, word + 1, stop)) {
      const gram = (words[word] as number) & GRAM_MASK
      const before = straddling((words[word - 1] as number) & GRAM_MASK, gram)
      if (passes(table, before)) this.#check(scan, before, 4 * word - 2)
      if (passes(table, gram)) this.#check(scan, gram, 4 * word)
    }
    if (scan.ending === 'open') scan.retry(scan.end - GRAM_BYTES)
  }

  #check(scan: Scan, gram: number, at: number): void {
    for (let entry = this.#entries.get(slotOf(gram)); entry; entry = entry.next) {
      const { anchor } = entry
      const start = at - entry.shift
      if (entry.gram !== gram || start < scan.from || start >= scan.end) continue
      const matched = matchedLength(scan, start, anchor)
      if (matched === anchor.text.length) anchor.found(scan, start)
      else if (!scan.awaits(start + matched)) continue
      else if (anchor.held === 'anywhere' || (anchor.held && scan.startsWord(start))) scan.hold(start)
      else scan.retry(start)
    }
  }
}

/** The hot loop. Returns the first word from `from` on in which a gram of some anchor may end, or `stop`. */
function nextHit(words: Int32Array, table: Uint8Array, from: number, stop: number): number {
  let previous = (words[from - 1] as number) & GRAM_MASK
  for (let word = from; word < stop; word++) {
    const gram = (words[word] as number) & GRAM_MASK
    const before = straddling(previous, gram)
    previous = gram
    if (((table[slotOf(gram)] as number) | (table[slotOf(before)] as number)) === 0) continue
    if (passes(table, gram) || passes(table, before)) return word
  }
  return stop
}

/** Every gram that can stand `shift` bytes into `text`, whatever comes before and after it. */
function gramsOf(text: string, shift: number): number[] {
  let grams = [0]
  for (let byte = 0; byte < GRAM_BYTES; byte++) {
    const code = text.charCodeAt(shift + byte)
    const codes = Number.isNaN(code) ? ANY_BYTE : [code & 0x1f]
    const longer: number[] = []
    for (const gram of grams) for (const each of codes) longer.push(gram | (each << (8 * byte)))
    grams = longer
  }
  return grams
}

const ANY_BYTE = [...Array(32).keys()]

function matchedLength({ bytes, end }: Scan, start: number, { text, anyCase }: Anchor): number {
  const fold = anyCase ? LOWER_CASE_BIT : 0
  const most = Math.min(text.length, end - start)
  let length = 0
  while (length < most && ((bytes[start + length] as number) | fold) === text.charCodeAt(length)) length++
  return length
}
