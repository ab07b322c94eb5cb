import type { Anchor } from '../anchors.ts'
import { byteClass } from '../byte-class.ts'
import type { Scan } from '../scan.ts'
import { report, shapeLabel } from './detected.ts'
import { isPlaceholder, looksRandom } from './placeholders.ts'

const LABEL = shapeLabel('URL password')

/** People leave an `@` unescaped in a user's name, and almost anything in a password. */
const USER = byteClass(/[\w.~%+@$!*={}-]/)
const PASSWORD = byteClass(/[^\0- "'`<>\\/]/)
const BASE64_PASSWORD = byteClass(/[A-Za-z\d+/=]/)
const TOKEN = byteClass(/[\w-]/)
const SHORTEST_TOKEN = 20
const LONGEST_USER = 256
const LONGEST_PASSWORD = 4096

const COLON = 0x3a
const AT_SIGN = 0x40

/** What follows the colon is a port, and maybe more of the URL: `8080?to=a@b`. */
const PORT = /^\d{1,5}(?:$|[/?#,;)\]])/

/** What follows the `@` is a digest or a version, and no host: `docker://alpine:3@sha256:…`. */
const PINNED = /^[^@]*@(?:sha(?:256|512):|\d+\.\d+(?:\.\d+)?$)/

function findPassword(scan: Scan, at: number): void {
  const user = at + '://'.length
  const colon = scan.skip(user, USER, LONGEST_USER)
  if (scan.awaits(colon)) scan.hold(user, at)
  else if (colon - user > SHORTEST_TOKEN) findTokenAsUser(scan, user, colon)
  if (scan.byte(colon) !== COLON) return

  const start = colon + 1
  const end = scan.skip(start, PASSWORD, LONGEST_PASSWORD)
  const endWithSlashes = scan.skip(start, BASE64_PASSWORD, LONGEST_PASSWORD)
  if (scan.awaits(Math.max(end, endWithSlashes))) {
    scan.hold(start, at)
    return
  }
  const isBase64 = endWithSlashes > end && scan.byte(endWithSlashes) === AT_SIGN
  const text = scan.text(start, isBase64 ? endWithSlashes + 1 : end)
  const isCut = end === scan.end && scan.ending === 'cut' && !text.includes('@')
  const password = isCut ? text : beforeHost(text)
  if (!password || PORT.test(text) || PINNED.test(text) || isPlaceholder(password)) return
  report(scan, start, start + password.length, LABEL)
}

/** `https://TOKEN@host`, as git hosts take it. */
function findTokenAsUser(scan: Scan, start: number, end: number): void {
  const at = scan.skip(start, TOKEN, end - start)
  if (at - start < SHORTEST_TOKEN || scan.byte(at) !== AT_SIGN) return
  if (looksRandom(scan.text(start, at))) report(scan, start, at, LABEL)
}

/** Up to the last `@` that is not in a query. */
function beforeHost(text: string): string {
  const query = text.search(/(?<=@[\w.:-]+)\?\w+=/)
  return text.slice(0, Math.max(text.lastIndexOf('@', query < 0 ? text.length : query), 0))
}

export const urlAnchor: Anchor = { text: '://', found: findPassword }
