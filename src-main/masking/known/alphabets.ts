import { byteClass } from '../byte-class.ts'

/** A longer gap ends a run. It leaves room for deep indentation and for the padding of a table cell. */
export const MAX_GAP = 128

/** What wrapping, indenting and quoting put between the characters of a value. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: line breaks and the like are the point
export const TEXT_GAP = /[\x00- \\'"]/

/** What stands between the bytes of a hex dump, beside a text gap. */
export const HEX_SEPARATOR = /[:,%-]/

/** How the characters of a form are read out of text. */
export class Alphabet {
  /** How many characters of a run show when its beginning could not be held back: three characters of the value. */
  readonly shown: number
  /** How many characters are looked up in the index. */
  readonly keyLength: number
  /** For each byte, its character, or 0 for a gap. Only `codeAt` also knows the zeros of a prefix. */
  readonly codes: Uint8Array
  readonly #skipsHexPrefix: boolean

  constructor(spec: { shown: number; keyLength: number; codes: Uint8Array; skipsHexPrefix: boolean }) {
    this.shown = spec.shown
    this.keyLength = spec.keyLength
    this.codes = spec.codes
    this.#skipsHexPrefix = spec.skipsHexPrefix
  }

  /** The character at `at`, or 0 for a gap. */
  codeAt(bytes: Uint8Array, at: number): number {
    const byte = bytes[at] as number
    return byte === ZERO && this.#skipsHexPrefix && isPrefixZero(bytes, at) ? 0 : (this.codes[byte] as number)
  }

  /** The position of the last character before `at`, or -1 if the gap is too long. */
  before(bytes: Uint8Array, at: number): number {
    // Nearly always it is the byte next door.
    return at > 1 && this.codeAt(bytes, at - 1) !== 0 ? at - 1 : this.#beforeGap(bytes, at)
  }

  #beforeGap(bytes: Uint8Array, at: number): number {
    const limit = Math.max(at - 1 - MAX_GAP, 1)
    for (let each = at - 1; each >= limit; each--) if (this.codeAt(bytes, each) !== 0) return each
    return -1
  }

  /** The position of the first character from `at` on, `end` if there is none yet, or -1 if the gap is too long. */
  after(bytes: Uint8Array, at: number, end: number): number {
    for (let each = at; each <= at + MAX_GAP; each++) if (each >= end || this.codeAt(bytes, each) !== 0) return each
    return -1
  }
}

export const ZERO = 0x30
const X = 0x78
const U = 0x75
/** The code of a byte that is neither a character of the alphabet nor a gap. UTF-8 never uses it. */
export const FOREIGN = 0xff
const HEX_DIGIT = byteClass(/[\da-f]/i)

/** Whether the zero at `at` belongs to `0x` or `\u00`. */
function isPrefixZero(bytes: Uint8Array, at: number): boolean {
  const before = bytes[at - 1] as number
  return before === U || (before === ZERO && bytes[at - 2] === U) || (bytes[at + 1] === X && HEX_DIGIT[before] === 0)
}

function codes(codeOf: (character: string) => number): Uint8Array {
  return new Uint8Array(256).map((_, byte) => codeOf(String.fromCharCode(byte)))
}

export const TEXT = new Alphabet({
  shown: 3,
  keyLength: 4,
  codes: codes((character) => (TEXT_GAP.test(character) ? 0 : character.charCodeAt(0))),
  skipsHexPrefix: false,
})

/** Digits in either case, with any of the usual separators: `41 42`, `41:42`, `%41%42`, `\x41`, `\u0041`, `0x41,`. */
export const HEX = new Alphabet({
  shown: 6,
  keyLength: 7,
  codes: codes((character) => {
    if (TEXT_GAP.test(character) || HEX_SEPARATOR.test(character) || /[xu]/.test(character)) return 0
    return /[\da-f]/i.test(character) ? character.toLowerCase().charCodeAt(0) : FOREIGN
  }),
  skipsHexPrefix: true,
})
