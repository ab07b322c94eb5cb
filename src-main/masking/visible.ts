import { type Ending, LOOKBEHIND, Scan } from './scan.ts'

export const ESC = 0x1b
const BEL = 0x07
const DEL = 0x7f

/** More bytes of escape sequences in a row than this end a value, so that an endless one can't hold text back. */
const LONGEST_HIDDEN = 512

// Where the reader is, in the terms of ECMA-48.
const GROUND = 0
const ESCAPE = 1
const INTERMEDIATE = 2
const CONTROL_SEQUENCE = 3
const CONTROL_STRING = 4

/** The state after `byte`, which belongs to an escape sequence. A byte that can't belong to one gives -1. */
function step(state: number, byte: number): number {
  if (byte === ESC) return ESCAPE
  if (state === CONTROL_STRING && byte !== 0x0a) return byte === BEL ? GROUND : state
  if (byte < 0x20 || byte >= DEL) return -1
  if (state === CONTROL_SEQUENCE) return byte >= 0x40 ? GROUND : state
  if (byte < 0x30) return INTERMEDIATE
  if (state === INTERMEDIATE) return GROUND
  if (byte === 0x5b) return CONTROL_SEQUENCE
  return ']PX^_'.includes(String.fromCharCode(byte)) ? CONTROL_STRING : GROUND
}

/** A stream as a terminal shows it, without its escape sequences, and the way back to the bytes that were sent. */
export class Visible {
  readonly scan = new Scan()
  /** For each byte of the scan, its position in the stream. */
  #origins = new Float64Array(0)
  #state = GROUND
  /** How many bytes have been hidden since the last visible one. */
  #hidden = 0
  /** The position in the stream after the last hidden byte, and after the last byte of any kind. */
  #hiddenUntil = 0
  #position = 0

  /** Starts from a scan that has no escape sequence within reach. */
  startFrom(raw: Scan): void {
    this.scan.copy(raw)
    this.#fitOrigins(0)
    for (let at = 0; at < raw.end; at++) this.#origins[at] = raw.offset + at
    this.#state = GROUND
    this.#hidden = 0
    this.#position = raw.offset + raw.end
  }

  /** Takes the bytes of `raw` that it hasn't seen, and starts a pass over them. */
  catchUp(raw: Scan, ending: Ending): void {
    const { scan } = this
    const from = this.#position - raw.offset
    this.#fitOrigins(scan.reserve(raw.end - from))

    const { bytes: sent, end: sentEnd, offset } = raw
    const { bytes } = scan
    const origins = this.#origins
    let { end } = scan
    let state = this.#state
    let hidden = this.#hidden
    for (let at = from; at < sentEnd; at++) {
      let byte = sent[at] as number
      if (state !== GROUND || byte === ESC) {
        state = step(state, byte)
        if (state >= 0) this.#hiddenUntil = offset + at + 1
        if (state >= 0 && ++hidden < LONGEST_HIDDEN) continue
        if (state >= 0) byte = DEL
        state = GROUND
      }
      hidden = 0
      bytes[end] = byte
      origins[end++] = offset + at
    }
    scan.end = end
    this.#state = state
    this.#hidden = hidden
    this.#position = offset + sentEnd
    scan.begin(ending)
  }

  /** The position in the stream of the byte at `at`. */
  origin(at: number): number {
    return at < this.scan.end ? (this.#origins[at] as number) : this.#position
  }

  /** Whether the last escape sequence is so far back that `raw` now sees all that this does. */
  isLike(raw: Scan): boolean {
    const reach = Math.min(this.origin(this.scan.retryFrom), raw.offset + raw.retryFrom) - LOOKBEHIND
    return this.#hiddenUntil < reach && this.scan.carried.size === 0
  }

  #fitOrigins(dropped: number): void {
    const kept = this.#origins.subarray(dropped, dropped + this.scan.end)
    if (this.#origins.length < this.scan.bytes.length) this.#origins = new Float64Array(this.scan.bytes.length)
    else if (dropped === 0) return
    this.#origins.set(kept)
  }
}
