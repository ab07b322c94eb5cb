import { byteClass } from '../byte-class.ts'
import type { Scan } from '../scan.ts'
import type { Assignment } from './assignments.ts'
import { Charset } from './detected.ts'
import { looksRandom } from './placeholders.ts'

/** A generated password is rarely shorter. A name that ids go by too needs more. */
export const SHORTEST_FIELD = 16
const SHORTEST_IF_UNSURE = 24
const SHORTEST_CUT = 8

export const QUOTED = { '"': new Charset(/[^\0- "\\]/), "'": new Charset(/[^\0- '\\]/) }

/** Without quotes, a value ends where a query, a list or a sentence would go on. */
const BARE = new Charset(/[\w+/=.~%!@#$^*|-]/)
const CALL_OR_INDEX = byteClass(/[([{]/)

const HASH_OR_UUID = /^(?:[\da-f-]+|[\dA-F-]+|(?:sha|md)\d+[-:].*)$/
const COOKIE_PAIR = /^[\w.-]+=[^=]/
const KEY_LIKE = /^[\w+/-]+=*$/

/** A location, a date, a version, a member of an object, or an expression. */
const OTHER_DATA =
  /^(?:[a-z][a-z\d+.-]*:\/\/|arn:|urn:|[.~]{1,2}\/|-----|\d{4}-\d\d-\d\d|[\^~]?\d+\.\d+\.|0x|[^\x80-\xff]*[\x80-\xff]{4})/
const CODE = /^[A-Za-z_$][\w$]*(?:\.[A-Za-z_$#][\w$]*|!)+$|^[!$@#*]+[A-Za-z_][\w.]*$|\|\||==[^=]/

/** Masks a long random value in JSON, YAML, INI, XML, a query or a flag. */
export function maskField(scan: Scan, { name, nameStart, start, quote }: Assignment): void {
  const charset = quote ? QUOTED[quote] : BARE
  const value = charset.sample(scan, start, nameStart)
  if (value === undefined) return
  const end = start + value.length
  const isCut = scan.ending === 'cut' && end === scan.end
  if (value.length < (isCut ? SHORTEST_CUT : name.isSure ? SHORTEST_FIELD : SHORTEST_IF_UNSURE)) return
  if (!quote && (scan.is(end, CALL_OR_INDEX) || (CODE.test(value) && !/\d.*\d.*\d/.test(value)))) return
  if (name.header?.endsWith('cookie') && COOKIE_PAIR.test(value)) return
  if (!name.isSure && (HASH_OR_UUID.test(value) || !KEY_LIKE.test(value))) return
  if (!OTHER_DATA.test(value) && looksRandom(value)) charset.mask(scan, start, nameStart, name.label)
}
