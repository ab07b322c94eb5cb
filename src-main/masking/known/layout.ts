// What programs print around the pieces of a long value: table borders, line numbers, the columns of a hex dump.
import { byteClass } from '../byte-class.ts'
import type { Scan } from '../scan.ts'
import type { Form } from './forms.ts'

/** Returned in place of a position when only more bytes can tell. */
export const UNDECIDED = -2

/** A row of a dump or a table, with the indentation of the next, fits in this. */
const REACH = 256

const BORDER = String.raw`(?:[|+]|\xe2\x94[\x82\x83])`
const PART_OF_BORDER = String.raw`(?:[|+]|\xe2(?:\x94[\x82\x83]?)?)`
const NEXT_ROW = String.raw`[ \t]*(?:[\da-f]{1,16}[-: \t]|${BORDER}|[->#*<]|//)?[ \t]*`
const PART_OF_NEXT_ROW = String.raw`[ \t]*(?:[\da-f]{1,16}[-: \t]?|${PART_OF_BORDER}|[->#*<]|//?)?[ \t]*$`

/** From the end of one piece of a value to the start of the next: `whole`, or `part` if the text ends on the way. */
function wrap(rowEnd: string, partOfRowEnd: string): { whole: RegExp; part: RegExp } {
  const lineBreak = String.raw`(?:${rowEnd}\r*\n|(?:\\r)?\\n)`
  return {
    whole: new RegExp(`^${lineBreak}${NEXT_ROW}`),
    part: new RegExp(String.raw`^(?:${partOfRowEnd}\r*$|\\(?:r\\?)?$|${lineBreak}${PART_OF_NEXT_ROW})`),
  }
}

const TEXT_WRAP = wrap(` *${BORDER}?`, ` *${PART_OF_BORDER}?`)
const DUMP_WRAP = wrap('(?:  [ -~]{1,34})?', '(?: |  [ -~]{0,34})?')
const STARTS_WRAP = byteClass(/[ \r\n|+\\\xe2]/)

/** Where the next row's content starts if a row ends at `at`; otherwise -1 or `UNDECIDED`. */
export function nextRow(scan: Scan, at: number, { encoding }: Form): number {
  if (!scan.is(at, STARTS_WRAP)) return -1
  const { whole, part } = encoding === 'hex' ? DUMP_WRAP : TEXT_WRAP
  const ahead = scan.text(at, at + REACH)
  if (scan.awaits(at + REACH - 1) && part.test(ahead)) return UNDECIDED
  const match = whole.exec(ahead)
  return match ? at + match[0].length : -1
}

const BASE64 = byteClass(/[\w+/-]/)
const PADDING = byteClass(/=/)

/** The last bits of a value, a line feed and the padding fit in this many characters. */
const BASE64_TAIL = 4

/** Takes in the last few characters of base64 that ends with the value, since the first holds bits of it. */
export function endOfBase64(scan: Scan, at: number): number {
  const end = scan.skip(at, BASE64, BASE64_TAIL + 1)
  if (end > at + BASE64_TAIL) return at
  const padded = scan.skip(end, PADDING, 2)
  return padded < end + 2 && scan.awaits(padded) ? UNDECIDED : padded
}

const REST_OF_ROW = /^[\da-f ]{0,50} {2}[ -~]{1,34}(?=\r*\n)/i
const PART_OF_ROW = /^[\da-f ]{0,50}(?: {2}[ -~]{1,34})?\r*$/i

/** Takes in the rest of a row of a hex dump, where the same bytes stand again as text. */
export function endOfDumpRow(scan: Scan, at: number): number {
  const ahead = scan.text(at, at + REACH)
  if (scan.awaits(at + REACH - 1) && PART_OF_ROW.test(ahead)) return UNDECIDED
  return at + (REST_OF_ROW.exec(ahead)?.[0].length ?? 0)
}

/** An RSA key of 4,096 bits is 716 characters long. */
const LONGEST_SSH_KEY = 1024
const SSH_KEY_START = /(?:ssh-(?:ed25519|rsa)|ecdsa-sha2-nistp\d+) AAAA[BCE]$/

/** Whether `at` is inside an SSH public key. Its private key holds a copy of it, which is no secret. */
export function isInSshPublicKey(scan: Scan, at: number): boolean {
  const start = scan.skipBack(at, BASE64, LONGEST_SSH_KEY)
  return scan.byte(start) === CAPITAL_A && SSH_KEY_START.test(scan.text(start - 20, start + 'AAAAB'.length))
}

const CAPITAL_A = 0x41
