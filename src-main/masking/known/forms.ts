import { toBytes } from '../byte-class.ts'
import { TEXT_GAP } from './alphabets.ts'
import { escapedForms } from './escapes.ts'
import { countSolid, SHORTEST_RUN } from './grams.ts'
import { FRAGMENT, type Range, randomStretches } from './random-part.ts'

/** One way of writing a known value, which is matched across gaps and, if it has a random part, in pieces. */
export interface Form {
  encoding: 'text' | 'base64' | 'hex'
  /** Its characters without gaps, one a byte. */
  skeleton: string
  /** The random parts of the skeleton. */
  stretches: Range[]
  /** How many characters in a row from one stretch are a secret. */
  fragment: number
  /** A word such as `changeme`, which `change me` must not match. */
  isWord: boolean
  /** For hex: what programs put before each byte, beside the separators that are gaps. */
  prefixes?: string[]
}

export interface Forms {
  /** Matched byte for byte. */
  literals: string[]
  runs: Form[]
}

/** The encodings of a shorter value would turn up by chance. */
export const SHORTEST_ENCODED = 8

/** Each byte costs a hundred in the index when it is encoded every way. No key is this long. */
const LONGEST_ENCODED = 16 * 1024

/** Eight bytes are sixteen hex digits, and decide ten base64 characters at any alignment. */
const HEX_FRAGMENT = 16
const BASE64_FRAGMENT = 10

const GAPS = new RegExp(TEXT_GAP, 'g')

/** `inPieces` is false for a value with harmless parts, such as a URL. */
export function formsOf(value: string, inPieces: boolean): Forms {
  const plain = toBytes(value)
  if (value.length < SHORTEST_ENCODED) return { literals: [plain], runs: [] }

  const stretches = inPieces ? randomStretches(plain) : []
  const gaps = plain.match(GAPS)?.length ?? 0
  const formOf = (encoding: Form['encoding'], skeleton: string, fragment: number): Form => ({
    encoding,
    skeleton,
    stretches: scaled(stretches, skeleton.length / plain.length),
    fragment,
    isWord: encoding === 'text' && gaps === 0 && stretches.length === 0,
  })

  const encoded = plain.length <= LONGEST_ENCODED
  const texts = [plain, ...(encoded ? escapedForms(value.toWellFormed()).map(toBytes) : [])]
  const skeletons = new Set(texts.map((text) => text.replace(GAPS, '')).filter(isSiftable))
  // Some of the twelve characters of a fragment may be gaps.
  const runs = [...skeletons].map((skeleton) => formOf('text', skeleton, Math.max(FRAGMENT - gaps, SHORTEST_RUN)))
  // A run has no gaps at its ends, so a text with gaps is also matched as it is.
  const literals = texts.filter((text) => !skeletons.has(text))
  if (encoded) {
    for (const core of base64Cores(plain)) runs.push(formOf('base64', core, BASE64_FRAGMENT))
    runs.push({ ...formOf('hex', Buffer.from(value).toString('hex'), HEX_FRAGMENT), prefixes: ['x', '0x', 'u00'] })
    for (const from of [0, 1]) runs.push(formOf('hex', swappedHex(plain.slice(from)), HEX_FRAGMENT))
  }
  return { literals, runs }
}

function isSiftable(skeleton: string): boolean {
  return countSolid(skeleton, 0, skeleton.length) >= SHORTEST_RUN
}

/** Exact for an encoding that grows evenly, and off by a character or two for one that escapes here and there. */
function scaled(stretches: Range[], growth: number): Range[] {
  return stretches.map(({ from, to }) => ({ from: Math.floor(from * growth), to: Math.ceil(to * growth) }))
}

/** For each of the three alignments and both alphabets, the characters that no neighbouring byte has a part in. */
function base64Cores(bytes: string): Set<string> {
  const cores = [0, 1, 2].map((before) =>
    btoa(' '.repeat(before) + bytes).slice(Math.ceil((before * 4) / 3), Math.floor(((before + bytes.length) * 4) / 3)),
  )
  return new Set([...cores, ...cores.map((core) => core.replaceAll('+', '-').replaceAll('/', '_'))])
}

/** With each pair of bytes swapped, as `hexdump` and `od -x` print them. */
function swappedHex(bytes: string): string {
  const pairs = Buffer.from(bytes.slice(0, bytes.length & ~1), 'latin1')
  return pairs.swap16().toString('hex')
}
