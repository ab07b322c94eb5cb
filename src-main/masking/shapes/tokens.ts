import type { Anchor } from '../anchors.ts'
import type { Scan } from '../scan.ts'
import { looksLikeWords } from '../words.ts'
import { LONGEST_HELD, report, shapeLabel } from './detected.ts'
import { isBlanked } from './placeholders.ts'
import { BASE64URL, DOTTED, VENDORS, type Vendor } from './vendors.ts'

/** When a capture is cut off, this much of a body is enough. */
const SHORTEST_CUT = 4

/** A short body of letters reads as words too often by chance, unless separators bear that out. */
const SHORTEST_WORDS = 28

function vendorAnchor(vendor: Vendor, prefix: string): Anchor {
  const { body, before, keepsPrefix } = vendor
  const label = shapeLabel(vendor.name)
  const found = (scan: Scan, at: number): void => {
    if (before ? !before.test(scan.text(at - 8, at)) : !scan.startsWord(at)) return
    const bodyStart = at + prefix.length
    const start = keepsPrefix ? bodyStart : at
    const sample = body.sample(scan, bodyStart, at, start)
    if (sample === undefined) return
    const isCut = scan.ending === 'cut' && bodyStart + sample.length === scan.end && sample.length >= SHORTEST_CUT
    if ((isCut || fits(sample, vendor)) && !isMadeUp(sample)) body.mask(scan, start, at, label, bodyStart)
  }
  return { text: prefix, held: keepsPrefix ? undefined : 'word start', found }
}

function fits(body: string, { shortest, pattern }: Vendor): boolean {
  return body.length >= shortest && (pattern?.test(body) ?? true)
}

function isMadeUp(body: string): boolean {
  return isBlanked(body) || ((body.length >= SHORTEST_WORDS || /[-_].*[-_]/.test(body)) && looksLikeWords(body))
}

const JWT = shapeLabel('JSON Web Token')
const DOT = 0x2e

/** `{"alg":"none"}` and `{"a":1}` in base64url are no shorter than these. */
const SHORTEST_HEADER = 16
const SHORTEST_REST = 10

/** `eyJ` is `{"` in base64, which both the header and the claims start with. */
function findJwt(scan: Scan, at: number): void {
  if (!scan.startsWord(at)) return
  const dot = scan.skipAll(at, BASE64URL.members)
  if (dot - at > LONGEST_HELD) return
  if (scan.awaits(dot)) scan.hold(at)
  else if (dot - at < SHORTEST_HEADER) return
  else if (dot === scan.end && scan.ending === 'cut') report(scan, at, dot, JWT)
  else if (scan.byte(dot) === DOT) {
    const rest = DOTTED.sample(scan, dot + 1, at, at)
    if (rest && rest.length >= SHORTEST_REST && !rest.includes('...')) DOTTED.mask(scan, at, at, JWT)
  }
}

export const tokenAnchors: Anchor[] = [
  ...VENDORS.flatMap((vendor) => vendor.prefixes.map((prefix) => vendorAnchor(vendor, prefix))),
  { text: 'eyJ', held: 'word start', found: findJwt },
]
