import { insert, mayHold, newFilter } from './filter.ts'
import { type HeadPlace, type Heads, LONGEST_HEAD } from './heads.ts'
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

/** One gram of an anchor, with all that a match needs in one place. Entries that share a shelf are linked. */
interface Entry {
  gram: number
  /** How far into the anchor the gram begins. */
  shift: number
  bytes: Uint8Array
  /** Or-ed into each byte of the text before it is compared. */
  fold: number
  held: HeadPlace | undefined
  found: Finder
  next: Entry | undefined
}

/** A gram is four bytes with the top three bits of each set. That drops letter case, and leaves 32 values for "any byte". */
const GRAM_BYTES = 4
const IGNORED_BITS = ~0x1f1f1f1f
/** Small enough for the processor's nearest cache. */
const FILTER_BITS = 15
const SHELF_BITS = 13
const LOWER_CASE_BIT = 0x20

// Constants, and not declarations or imports, which V8 would have to check in each turn of the hot loop.
const holds = mayHold
const gramAt = (text: DataView, at: number): number => text.getInt32(at | 0, true) | IGNORED_BITS
const hashOf = (gram: number): number => Math.imul(gram, 0x2c1b3c6d)
const placeOf = (hash: number): number => hash >>> (32 - FILTER_BITS)
const shelfOf = (gram: number): number => Math.imul(gram, 0x297a2d39) >>> (32 - SHELF_BITS)
const passes = (filter: DataView, text: DataView, at: number): boolean => {
  const hash = hashOf(gramAt(text, at))
  return holds(filter, placeOf(hash), hash)
}

/** Finds any number of anchors in one pass, by looking up the gram at every second byte. */
export class Anchors {
  readonly #heads: Heads
  readonly #filter = newFilter(1 << FILTER_BITS)
  readonly #shelves = Array.from<Entry | undefined>({ length: 1 << SHELF_BITS })

  constructor(heads: Heads) {
    this.#heads = heads
  }

  add({ text, anyCase, held, found }: Anchor): void {
    const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0))
    const fold = anyCase ? LOWER_CASE_BIT : 0
    // Of two neighbouring grams, one always starts at an even position.
    const first = firstShift(text)
    for (const shift of [first, first + 1]) {
      for (const gram of gramsOf(text, shift)) {
        const shelf = shelfOf(gram)
        insert(this.#filter, placeOf(hashOf(gram)), hashOf(gram))
        this.#shelves[shelf] = { gram, shift, bytes, fold, held, found, next: this.#shelves[shelf] }
      }
    }
    if (held) this.#heads.add(text.slice(0, Math.min(Math.max(first, 0) + GRAM_BYTES, text.length - 1)), held)
  }

  search(scan: Scan): void {
    const { view, end } = scan
    const filter = this.#filter
    // The gram of a short anchor may begin a byte before it.
    const from = Math.max(scan.from - 1, 0) & ~1
    for (let at = nextHit(view, filter, from, end); at <= end; at = nextHit(view, filter, at + 2, end)) {
      this.#check(scan, gramAt(view, at), at)
    }
    if (scan.ending === 'open') scan.retry(scan.end - LONGEST_HEAD)
  }

  #check(scan: Scan, gram: number, at: number): void {
    for (let entry = this.#shelves[shelfOf(gram)]; entry; entry = entry.next) {
      const start = at - entry.shift
      if (entry.gram !== gram || start < scan.from || start >= scan.end) continue
      const matched = matchedLength(scan, start, entry)
      if (matched === entry.bytes.length) entry.found(scan, start)
      else if (!scan.awaits(start + matched)) continue
      else if (entry.held === 'anywhere' || (entry.held && scan.startsWord(start))) scan.hold(start)
      else scan.retry(start)
    }
  }
}

/** The hot loop. Returns the first position from `from` on at which a gram of some anchor may begin, or one past `end`. */
function nextHit(text: DataView, filter: DataView, from: number, end: number): number {
  for (let at = from; at <= end; at = (at + 8) | 0) {
    if (passes(filter, text, at)) return at
    if (passes(filter, text, at + 2)) return at + 2
    if (passes(filter, text, at + 4)) return at + 4
    if (passes(filter, text, at + 6)) return at + 6
  }
  return end + 1
}

/** Where an anchor's first gram begins. Around an underscore they are rarest: `hub_`, not `gith`. */
function firstShift(text: string): number {
  if (text.length <= GRAM_BYTES) return -1
  const around = text.indexOf('_') - (GRAM_BYTES - 1)
  return Math.max(0, Math.min(around, text.length - GRAM_BYTES - 1, LONGEST_HEAD - GRAM_BYTES))
}

/** Every gram that can stand `shift` bytes into `text`, whatever comes before and after it. */
function gramsOf(text: string, shift: number): number[] {
  let grams = [IGNORED_BITS]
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

function matchedLength({ bytes: text, end }: Scan, start: number, { bytes, fold }: Entry): number {
  const most = Math.min(bytes.length, end - start)
  let length = 0
  while (length < most && ((text[start + length] as number) | fold) === bytes[length]) length++
  return length
}
