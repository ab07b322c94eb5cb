import type { Label } from '../../../src-preload/contract/text.ts'
import { type ByteClass, byteClass } from '../byte-class.ts'
import type { Finder, Scan } from '../scan.ts'

export const SHAPE = 'its shape'

/** A secret is held back until its end, so that it can be claimed. A longer one is masked as it comes. */
export const LONGEST_HELD = 16 * 1024

/** A value is judged by this many bytes at most, so that no text can make judging slow. */
export const SAMPLE = 128

export function shapeLabel(name: string): Label {
  return { name, source: SHAPE, claim: null }
}

export function report(scan: Scan, start: number, end: number, label: Label): void {
  scan.spans.push({ start, end, label, value: end - start <= LONGEST_HELD ? scan.text(start, end) : undefined })
}

const FULL_STOP = byteClass(/\./)
const REST = shapeLabel('The rest of a long secret')

/** The bytes that one kind of secret is made of. */
export class Charset {
  readonly members: ByteClass

  constructor(pattern: RegExp) {
    this.members = byteClass(pattern)
  }

  /** The first members from `start` on. If they are not all there yet, it holds back from `heldFrom` and gives nothing. */
  sample(scan: Scan, start: number, cause: number, heldFrom = start): string | undefined {
    const end = scan.skip(start, this.members, SAMPLE)
    if (end - start === SAMPLE || !scan.awaits(end)) return scan.text(start, end)
    scan.hold(heldFrom, cause)
    return undefined
  }

  /** Masks from `start` to the last member after `body`, less the full stop of a sentence. */
  mask(scan: Scan, start: number, cause: number, label: Label, body = start): void {
    const end = scan.skipAll(body, this.members)
    if (end - start > LONGEST_HELD) this.#maskOn(scan, start, end, label)
    else if (scan.awaits(end)) scan.hold(start, cause)
    else report(scan, start, scan.skipBack(end, FULL_STOP, Math.min(3, end - start - 1)), label)
  }

  #maskOn(scan: Scan, start: number, end: number, label: Label): void {
    scan.spans.push({ start, end, label })
    if (scan.awaits(end)) scan.carried.set(this.#goOn, end)
  }

  readonly #goOn: Finder = (scan, at) => this.#maskOn(scan, at - 1, scan.skipAll(at, this.members), REST)
}
