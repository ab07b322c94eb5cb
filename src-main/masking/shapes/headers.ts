import { byteClass } from '../byte-class.ts'
import type { Scan } from '../scan.ts'
import type { Assignment } from './assignments.ts'
import { Charset, shapeLabel } from './detected.ts'
import { isBlanked, looksRandom } from './placeholders.ts'

const AUTHORIZATION = shapeLabel('Authorization header')
const COOKIE = shapeLabel('Cookie')

const SCHEME = byteClass(/[A-Za-z\d-]/)
const LONGEST_SCHEME = 32
const SPACE = byteClass(/ /)

/** RFC 9110's token68, and the colon of `id:signature`. */
const CREDENTIALS = new Charset(/[\w.~+/=:%|-]/)
/** `a:b` in base64. */
const SHORTEST_CREDENTIALS = 4

/** Schemes whose credentials are a list of parameters, which may be quoted. */
const WITH_PARAMETERS = /^(?:Digest|OAuth|Hawk|Signature|AWS4-HMAC-SHA256)$/i
const PARAMETERS = new Charset(/[^\0\r\n'\\]/)
const QUOTED_LIST = new Charset(/[^\0\r\n'"`\\]/)

/** Masks what follows the scheme. Credentials with no scheme are masked as a field is. */
export function maskAuthorization(scan: Scan, { nameStart, start, quote }: Assignment): void {
  const schemeEnd = scan.skip(start, SCHEME, LONGEST_SCHEME)
  const from = scan.skip(schemeEnd, SPACE, 4)
  if (scan.awaits(from)) scan.retry(nameStart)
  if (schemeEnd === start || from === schemeEnd) return

  const scheme = scan.text(start, schemeEnd)
  const value = CREDENTIALS.sample(scan, from, nameStart)
  if (value === undefined) return
  if (WITH_PARAMETERS.test(scheme) && /^\w+=(?!=)/.test(value)) {
    const list = quote ? QUOTED_LIST : PARAMETERS
    const sample = list.sample(scan, from, nameStart)
    if (sample !== undefined && !isBlanked(sample)) list.mask(scan, from, nameStart, AUTHORIZATION)
    return
  }
  const shortest = /^(?:Basic|Bearer|Token)$/i.test(scheme) ? SHORTEST_CREDENTIALS : 4 * SHORTEST_CREDENTIALS
  if (value.length >= shortest && looksRandom(value)) CREDENTIALS.mask(scan, from, nameStart, AUTHORIZATION)
}

const COOKIE_NAME = byteClass(/[\w.$-]/)
const LONGEST_COOKIE_NAME = 64
const COOKIE_VALUE = new Charset(/[^\0- ;,'"`\\]/)
const EQUALS = byteClass(/=/)
const QUOTE = byteClass(/"/)
const BETWEEN_COOKIES = byteClass(/[";, ]/)
const MOST_COOKIES = 64

/** Shorter values are settings, such as `theme=dark`. */
const SHORTEST_COOKIE = 6

/** Masks the value of each cookie. In `Set-Cookie`, all but the first pair are attributes. */
export function maskCookies(scan: Scan, { name, nameStart, start }: Assignment): void {
  for (let at = start, left = name.header === 'cookie' ? MOST_COOKIES : 1; left > 0; left--) {
    const nameEnd = scan.skip(at, COOKIE_NAME, LONGEST_COOKIE_NAME)
    if (scan.awaits(nameEnd)) scan.retry(nameStart)
    if (nameEnd === at || !scan.is(nameEnd, EQUALS)) return

    const from = scan.skip(nameEnd + 1, QUOTE, 1)
    const value = COOKIE_VALUE.sample(scan, from, nameStart)
    if (value === undefined) return
    if (value.length >= SHORTEST_COOKIE && looksRandom(value)) {
      COOKIE_VALUE.mask(scan, from, nameStart, COOKIE)
    }
    const end = scan.skipAll(from, COOKIE_VALUE.members)
    if (end - start > LONGEST_HEADER) return
    at = scan.skip(end, BETWEEN_COOKIES, 4)
  }
}

/** Servers refuse longer ones. */
const LONGEST_HEADER = 16 * 1024
