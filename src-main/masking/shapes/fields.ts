import { byteClass } from '../byte-class.ts'
import type { Scan } from '../scan.ts'
import { looksLikeWords } from '../words.ts'
import type { Assignment } from './assignments.ts'
import { Charset } from './detected.ts'
import { looksRandom } from './placeholders.ts'

/** A generated password is rarely shorter. A name that ids go by too needs more. */
export const SHORTEST_FIELD = 16
const SHORTEST_IF_UNSURE = 24
const SHORTEST_CUT = 8

const QUOTED = { '"': new Charset(/[^\0- "]/), "'": new Charset(/[^\0- ']/) }

/** In JSON inside JSON, a backslash starts the closing quote. */
const ESCAPED_QUOTED = new Charset(/[^\0- "'\\]/)
const BACKSLASH = 0x5c

/** Without quotes, a value ends where a query, a list or a sentence would go on. */
const BARE = new Charset(/[\w+/=.~%!@#$^*|-]/)
const CALL_OR_INDEX = byteClass(/[([{]/)

const HASH_OR_UUID = /^(?:[\da-f-]+|[\dA-F-]+|(?:sha|md)\d+[-:].*|.*[-_][\da-f]{16,})$/
const COOKIE_PAIR = /^[\w.-]+=[^=]/
const KEY_LIKE = /^[\w+/-]+=*$/

/** A location, a date, a version, a member of an object, or an expression. */
const OTHER_DATA =
  /^(?:[a-z][a-z\d+.-]*:\/\/|arn:|urn:|[.~]{1,2}\/|-----|\d{4}-\d\d-\d\d|[\^~]?\d+\.\d+\.|0x[\da-f]{1,16}$|[^\x80-\xff]*[\x80-\xff]{4})/
/** An alphabet, a regular expression, or the scheme of an authorization header. */
const NOTATION = /ABCDEFGHIJKLMNOPQRSTUVWXYZ|\[[^\]]*(?:a-z|A-Z|0-9)|^AWS4-HMAC/
const CODE = /^[A-Za-z_$][\w$]*(?:\.[A-Za-z_$#][\w$]*|!)+$|^[!$@#*]+[A-Za-z_][\w.]*$|\|\||==[^=]/

/** Masks a long random value in JSON, YAML, INI, XML, a query or a flag. */
export function maskField(scan: Scan, { name, nameStart, start, quote }: Assignment): void {
  const charset = !quote ? BARE : scan.byte(start - 2) === BACKSLASH ? ESCAPED_QUOTED : QUOTED[quote]
  const value = charset.sample(scan, start, nameStart)
  if (value === undefined) return
  const end = start + value.length
  const isCut = scan.ending === 'cut' && end === scan.end
  if (value.length < (isCut ? SHORTEST_CUT : name.isSure ? SHORTEST_FIELD : SHORTEST_IF_UNSURE)) return
  if (!quote && (scan.is(end, CALL_OR_INDEX) || (CODE.test(value) && !/\d.*\d.*\d/.test(value)))) return
  if (!quote && isIdentifier(value)) return
  if (name.header?.endsWith('cookie') && COOKIE_PAIR.test(value)) return
  if (!name.isSure && (HASH_OR_UUID.test(value) || !KEY_LIKE.test(value))) return
  if (!OTHER_DATA.test(value) && !NOTATION.test(value) && looksRandom(value))
    charset.mask(scan, start, nameStart, name.label)
}

/** Such as `pkcs8Ed25519PrivateKeyHex`, which has too many digits to pass for words. No key spells three in a row. */
function isIdentifier(value: string): boolean {
  return /^\w+$/.test(value) && looksLikeWords(/(?:[A-Z][a-z]{2,}){3,}$/.exec(value)?.[0].match(/.{12,}/)?.[0] ?? '')
}
