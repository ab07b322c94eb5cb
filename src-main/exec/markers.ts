import { randomBytes } from 'node:crypto'

const ESC = 0x1b
const BEL = 0x07

/** Longer than any message that Sotto puts in a marker. */
const MAX_MESSAGE = 64

/**
 * Takes Sotto's own markers out of a terminal's output, however it is chunked. A marker is an escape sequence with a
 * random name, so no output can be taken for one, not even a listing of the script that prints it.
 */
export class Markers {
  /** What to print after ESC. A message and BEL follow it. */
  readonly name = `]7770;${randomBytes(12).toString('hex')}:`
  readonly #opening = Buffer.from(`\x1b${this.name}`)
  readonly #onData: (bytes: Buffer) => void
  readonly #onMessage: (message: string) => void
  #held: Buffer = Buffer.alloc(0)

  constructor(onData: (bytes: Buffer) => void, onMessage: (message: string) => void) {
    this.#onData = onData
    this.#onMessage = onMessage
  }

  write(chunk: Buffer): void {
    let bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk
    for (let start = bytes.indexOf(this.#opening); start >= 0; start = bytes.indexOf(this.#opening)) {
      const end = bytes.indexOf(BEL, start)
      if (end < 0) break
      this.#pass(bytes.subarray(0, start))
      this.#onMessage(bytes.toString('latin1', start + this.#opening.length, end))
      bytes = bytes.subarray(end + 1)
    }
    const unfinished = this.#startOfUnfinished(bytes)
    this.#held = bytes.subarray(unfinished)
    this.#pass(bytes.subarray(0, unfinished))
  }

  #startOfUnfinished(bytes: Buffer): number {
    const from = Math.max(0, bytes.length - this.#opening.length - MAX_MESSAGE)
    const last = bytes.subarray(from).lastIndexOf(ESC)
    if (last < 0) return bytes.length
    const tail = bytes.subarray(from + last, from + last + this.#opening.length)
    return tail.equals(this.#opening.subarray(0, tail.length)) ? from + last : bytes.length
  }

  #pass(bytes: Buffer): void {
    if (bytes.length > 0) this.#onData(bytes)
  }
}
