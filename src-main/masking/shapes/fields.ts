import { byteClass } from '../byte-class.ts'
import type { Scan } from '../scan.ts'
import { looksLikeWords, looksScrambled } from '../words.ts'
import type { Assignment } from './assignments.ts'
import { Charset, report, SAMPLE } from './detected.ts'
import { looksRandom } from './placeholders.ts'
import { PADDED } from './vendors.ts'

/** A generated password is rarely shorter. A name that ids go by too needs more. */
export const SHORTEST_FIELD = 16
const SHORTEST_IF_UNSURE = 24
const SHORTEST_CUT = 8
/** People choose shorter ones for `;Password=…;` and `&password=…`. */
const SHORTEST_PARAMETER = 8
const PASSWORD = /(?:password|pwd)=$/i

const QUOTED = { '"': new Charset(/[^\0- "]/), "'": new Charset(/[^\0- ']/) }

/** In JSON inside JSON, a backslash starts the closing quote. */
const ESCAPED_QUOTED = new Charset(/[^\0- "'\\]/)
const BACKSLASH = 0x5c

/** Without quotes, a value ends where a query, a list or a sentence would go on. */
const BARE = new Charset(/[\w+/=.~%!@#$^*|-]/)
const CALL_OR_INDEX = byteClass(/[([{]/)

const HASH_OR_UUID = /^(?:[\da-f-]+|[\dA-F-]+|(?:sha|md)\d+[-:].*|.*[-_][\da-f]{16,})$/
/** The name of a test, a file or an algorithm: `gas/i386/x86-64-ret`. */
const SLUG = /^[a-z\d]{1,12}(?:[-_/][a-z\d]{1,12}){2,}$/
const COOKIE_PAIR = /^[\w.-]+=[^=]/
const KEY_LIKE = /^[\w+/-]+=*$/

/** A location, a date, a version, a digest, or text in another script. */
const OTHER_DATA =
  /^(?:[a-z][a-z\d+.-]*:\/\/|(?:arn|urn|npm|github):|sha\d+[-:]|[.~]{1,2}\/|-----|\d{4}-\d\d-\d\d|[\^~]?\d+\.\d+\.|0x[\da-f]{1,16}$|[^\x80-\xff]*[\x80-\xff]{4})/
/** An alphabet, a regular expression, or the scheme of an authorization header. */
const NOTATION = /ABCDEFGHIJKLMNOPQRSTUVWXYZ|\[[^\]]*(?:a-z|A-Z|0-9)|^AWS4-HMAC/
const CODE = /^[A-Za-z_$][\w$]*(?:\.[A-Za-z_$#][\w$]*|!)+$|^[!$@#*]+[A-Za-z_][\w.]*$|\|\||==[^=]/

/** Masks a long random value in JSON, YAML, INI, XML, a query or a flag. */
export function maskField(scan: Scan, assignment: Assignment): void {
  const { name, nameStart, start, quote } = assignment
  const charset = !quote ? BARE : scan.byte(start - 2) === BACKSLASH ? ESCAPED_QUOTED : QUOTED[quote]
  if (name.isSure && !name.header && charset !== ESCAPED_QUOTED && maskWhole(scan, assignment)) return
  const value = charset.sample(scan, start, nameStart)
  if (value === undefined) return
  const end = start + value.length
  const isCut = scan.ending === 'cut' && end === scan.end
  if (value.length < (isCut ? SHORTEST_CUT : shortestField(scan, assignment, value))) return
  if (!quote && (scan.is(end, CALL_OR_INDEX) || isCode(value))) return
  if (name.header?.endsWith('cookie') && COOKIE_PAIR.test(value)) return
  if (!name.isSure && (HASH_OR_UUID.test(value) || SLUG.test(value) || !KEY_LIKE.test(value))) return
  if (mayBeSecret(value)) charset.mask(scan, start, nameStart, name.label)
}

/** Masks a value that only stands next to a name, as in a table, `.netrc` or a call. That is a weak sign, so it must look the part. */
export function maskNeighbour(scan: Scan, { name, nameStart, start }: Assignment): void {
  const value = name.isSure && !name.header ? PADDED.sample(scan, start, nameStart) : undefined
  if (value === undefined || value.length < SHORTEST_FIELD || HASH_OR_UUID.test(value) || SLUG.test(value)) return
  if (looksScrambled(value) && !isCode(value) && mayBeSecret(value)) PADDED.mask(scan, start, nameStart, name.label)
}

const STRING = { '"': /^(?:\\.|[^"\\])*(?=")/, "'": /^(?:\\.|[^'\\])*(?=')/ }
/** Its own fields are judged one by one. */
const NESTED_JSON = /^[[{]+\\"/
const PRINTABLE = byteClass(/[ -~]/)
const UNBROKEN = byteClass(/[!-~]/)
const BLANK = byteClass(/[ \t]/)
/** A word that has quotes or a tag in it, or ends as a statement or an item does. */
const EXPRESSION = /["'`\\]|<\/|[.,;)\]}([{]$/

/** Masks a password with spaces, quotes or symbols in it, at which a field would end. Returns whether that settles it. */
function maskWhole(scan: Scan, { name, nameStart, start, quote }: Assignment): boolean {
  if (!quote && !(scan.is(start - 1, BLANK) && scan.is(start, BARE.members))) return false
  const end = scan.skip(start, quote ? PRINTABLE : UNBROKEN, SAMPLE)
  const text = scan.text(start, end)
  const closed = quote ? STRING[quote].exec(text)?.[0] : undefined
  if (closed === undefined && text.length < SAMPLE && scan.awaits(end)) {
    scan.hold(start, nameStart)
    return true
  }
  const value = quote ? closed : text.length < SAMPLE && !EXPRESSION.test(text) ? text : undefined
  if (value === undefined || value.length < SHORTEST_FIELD || NESTED_JSON.test(value)) return false
  if (!looksScrambled(value) || (!quote && isCode(value)) || !mayBeSecret(value)) return false
  report(scan, start, start + value.length, name.label)
  return true
}

function shortestField(scan: Scan, { name, nameStart, start }: Assignment, value: string): number {
  if (!name.isSure) return SHORTEST_IF_UNSURE
  const isParameter = PASSWORD.test(scan.text(nameStart, start)) && looksScrambled(value)
  return isParameter ? SHORTEST_PARAMETER : SHORTEST_FIELD
}

function mayBeSecret(value: string): boolean {
  return !OTHER_DATA.test(value) && !NOTATION.test(value) && looksRandom(value)
}

function isCode(value: string): boolean {
  if (!CODE.test(value)) return isIdentifier(value)
  return /(?:[A-Z][a-z]{2,}){2}$/.test(value) || !(/\d.*\d.*\d/.test(value) || looksScrambled(value))
}

/** Such as `pkcs8Ed25519PrivateKeyHex`, which has too many digits to pass for words. No key spells three in a row. */
function isIdentifier(value: string): boolean {
  return /^\w+$/.test(value) && looksLikeWords(/(?:[A-Z][a-z]{2,}){3,}$/.exec(value)?.[0].match(/.{12,}/)?.[0] ?? '')
}
