import type { Label } from '../../../src-preload/contract/text.ts'
import type { Anchors } from '../anchors.ts'
import { ALPHANUMERIC, byteClass, toBytes } from '../byte-class.ts'
import type { Heads } from '../heads.ts'
import type { Scan } from '../scan.ts'
import { HEX, TEXT, ZERO } from './alphabets.ts'
import { type Form, formsOf } from './forms.ts'
import { countSolid, SHORTEST_RUN } from './grams.ts'
import { RunFinder } from './run-finder.ts'
import { Sieve } from './sieve.ts'

export interface KnownValue {
  value: string
  label: Label
  /** Masks the value only where it follows this name. */
  after?: string
  /** For a value with harmless parts, such as a URL: masks it only in one piece. */
  whole?: boolean
}

/** What comes before a random part is taken for a public prefix, if it is no longer than this. */
const LONGEST_LEAD = 48

/** What stands between a name and its value: `="`, `": "`, `"] = '`, or spaces. */
const JOINT = byteClass(/[ \t=:>"'`\\\]]/)
const LONGEST_JOINT = 64

/** Finds the known values, in all their forms. */
export class KnownSet {
  readonly #anchors: Anchors
  readonly #heads: Heads
  readonly #sieve = new Sieve()
  readonly #text = new RunFinder(TEXT)
  readonly #hex = new RunFinder(HEX)
  readonly #values: { bytes: string; label: Label }[] = []

  constructor(anchors: Anchors, heads: Heads) {
    this.#anchors = anchors
    this.#heads = heads
  }

  add({ value, label, after, whole }: KnownValue): void {
    const bytes = toBytes(value)
    if (after !== undefined) {
      const name = toBytes(after)
      this.#anchors.add({ text: name, found: (scan, at) => findAfterName(scan, at, at + name.length, bytes, label) })
      return
    }
    this.#values.push({ bytes, label })
    const { literals, runs } = formsOf(value, !whole)
    for (const text of literals) {
      const found = (scan: Scan, start: number): void =>
        void scan.spans.push({ start, end: start + text.length, label })
      this.#anchors.add({ text, held: 'anywhere', found })
    }
    for (const form of runs) this.#addForm(form, label)
  }

  /** The literals are left to the anchors. */
  search(scan: Scan): void {
    if (this.#values.length === 0) return
    this.#text.forget()
    this.#hex.forget()
    this.#sieve.search(scan, this.#check)
    if (scan.ending === 'complete') return
    // A run that has only begun may be too short for the sieve.
    this.#check(scan, scan.end)
    // A last zero may turn out to be the start of `0x`.
    if (scan.byte(scan.end - 1) === ZERO) this.#hex.upTo(scan, scan.end - 1)
    if (scan.ending === 'cut') this.#maskCutValue(scan)
  }

  readonly #check = (scan: Scan, end: number): number => Math.max(this.#text.upTo(scan, end), this.#hex.upTo(scan, end))

  #addForm(form: Form, label: Label): void {
    const { encoding, skeleton } = form
    const lead = leadOf(form)
    if (encoding === 'hex') {
      const digits = this.#hex.index.add(form, label, lead).subarray(lead & ~1)
      this.#sieve.add(digits)
      for (const prefix of form.prefixes ?? []) this.#sieve.add(prefixed(digits, prefix))
      const head = skeleton.slice(0, HEX.shown)
      for (const each of [head, head.toUpperCase()]) this.#heads.add(each, 'word start')
    } else {
      this.#sieve.add(this.#text.index.add(form, label, lead).subarray(lead))
      this.#heads.add(skeleton.slice(0, TEXT.shown), encoding === 'text' ? 'anywhere' : 'word start')
    }
  }

  /** Masks the start of a value, however short, that the text was cut off in. */
  #maskCutValue(scan: Scan): void {
    const tail = scan.text(scan.from, scan.end)
    for (const { bytes, label } of this.#values) {
      const first = bytes.charAt(0)
      let at = tail.indexOf(first, tail.length - bytes.length)
      while (at >= 0 && !bytes.startsWith(tail.slice(at))) at = tail.indexOf(first, at + 1)
      if (at >= 0) scan.spans.push({ start: scan.from + at, end: scan.end, label })
    }
  }
}

function leadOf({ skeleton, stretches }: Form): number {
  const lead = stretches[0]?.from ?? 0
  return lead <= LONGEST_LEAD && countSolid(skeleton, lead, skeleton.length) >= SHORTEST_RUN ? lead : 0
}

/** Hex digits with `prefix` before each pair. */
function prefixed(digits: Uint8Array, prefix: string): Uint8Array {
  const bytes = Buffer.allocUnsafe((digits.length / 2) * (prefix.length + 2))
  for (let from = 0, to = 0; from < digits.length; ) {
    for (let at = 0; at < prefix.length; at++) bytes[to++] = prefix.charCodeAt(at)
    bytes[to++] = digits[from++] as number
    bytes[to++] = digits[from++] as number
  }
  return bytes
}

function findAfterName(scan: Scan, at: number, nameEnd: number, value: string, label: Label): void {
  if (!scan.startsWord(at)) return
  const joint = scan.skip(nameEnd, JOINT, LONGEST_JOINT)
  if (scan.awaits(joint)) scan.retry(at)
  // The value itself may begin with a character of the joint.
  for (let start = nameEnd + 1; start <= joint && start < scan.end; start++) {
    const end = start + value.length
    const text = scan.text(start, end)
    if (!value.startsWith(text)) continue
    if (scan.awaits(end)) scan.hold(start, at)
    else if ((text === value || scan.ending === 'cut') && (end >= scan.end || !scan.is(end, ALPHANUMERIC))) {
      scan.spans.push({ start, end: start + text.length, label })
    }
  }
}
