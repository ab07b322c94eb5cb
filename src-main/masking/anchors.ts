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

/** An anchor, and how far into it a gram begins. */
interface Entry {
  anchor: Anchor
  shift: number
}

/** A gram is four bytes, cut to five bits each. That drops letter case, and leaves 32 values for "any byte". */
const GRAM_BYTES = 4
const GRAM_MASK = 0x1f1f1f1f
const TABLE_BITS = 17
const LOWER_CASE_BIT = 0x20

/** Finds any number of anchors in one pass, by looking up the gram at every second byte. */
export class Anchors {
  readonly #heads: Heads
  readonly #table = new Uint8Array(1 << TABLE_BITS)
  readonly #entries = new Map<number, Entry[]>()

  constructor(heads: Heads) {
    this.#heads = heads
  }

  add(anchor: Anchor): void {
    // Of two neighbouring grams, one always starts at an even position.
    for (const shift of anchor.text.length > GRAM_BYTES ? [0, 1] : [-1, 0]) {
      for (const gram of gramsOf(anchor.text, shift)) {
        this.#table[slot(gram)] = 1
        const entries = this.#entries.get(gram)
        if (entries) entries.push({ anchor, shift })
        else this.#entries.set(gram, [{ anchor, shift }])
      }
    }
    if (anchor.held) this.#heads.add(anchor.text.slice(0, Math.min(GRAM_BYTES, anchor.text.length - 1)), anchor.held)
  }

  search(scan: Scan): void {
    const { words } = scan
    const stop = (scan.end >> 2) + 2
    for (let word = nextHit(words, this.#table, scan.from >> 2, stop); word < stop; ) {
      const gram = (words[word] as number) & GRAM_MASK
      this.#check(scan, straddling((words[word - 1] as number) & GRAM_MASK, gram), 4 * word - 2)
      this.#check(scan, gram, 4 * word)
      word = nextHit(words, this.#table, word + 1, stop)
    }
    if (scan.ending === 'open') scan.retry(scan.end - GRAM_BYTES)
  }

  #check(scan: Scan, gram: number, at: number): void {
    if (this.#table[slot(gram)] === 0) return
    for (const { anchor, shift } of this.#entries.get(gram) ?? []) {
      const start = at - shift
      if (start < scan.from || start >= scan.end) continue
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
    if (((table[slot(gram)] as number) | (table[slot(straddling(previous, gram))] as number)) !== 0) return word
    previous = gram
  }
  return stop
}

function slot(gram: number): number {
  return Math.imul(gram, 0x2c1b3c6d) >>> (32 - TABLE_BITS)
}

/** The gram made of the second half of one word and the first half of the next. */
function straddling(first: number, second: number): number {
  return (first >>> 16) | (second << 16)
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
