import type { Label } from '../../../src-preload/contract/text.ts'
import { nameStrength, wordsOf } from '../names.ts'
import type { Scan } from '../scan.ts'
import { shapeLabel } from './detected.ts'

/** What a credential's name says about the value that follows it. */
export interface FieldName {
  text: string
  label: Label
  /** False for `key`, `cacheKey` and the like, which ids and hashes go by too. */
  isSure: boolean
  header?: 'authorization' | 'cookie' | 'set-cookie'
}

/** Tokens that only mark a place in a list, and keys that are meant to be seen. */
const HARMLESS =
  /(?:^|_)(?:next|page|paging|pagination|continuation|continue|cursor|marker|sync|resume|start|starting|prev|previous|forward|backward|idempotency|cancellation|pub|site|host|cache|partition|sort|row|socket)_(?:token|key)|(?:public|publishable)_(?!.*(?:secret|password))/

/** Before `key`, one of these leaves no doubt. */
const PURPOSES = new Set(
  'api access private signing encryption master account license auth app application client subscription'.split(' '),
)

/** A label is stored and shown, so only a name made of plain words may become one. */
const PLAIN_NAME = /^(?:[-_]*[A-Za-z]{1,24}\d{0,2}(?![A-Za-z\d])){1,8}$/

/** Source code repeats a few names over and over. */
const recent = new Map<string, FieldName | null>()
const MOST_RECENT = 4096

/** The name in a range, if it is a credential's. */
export function fieldName(scan: Scan, from: number, to: number): FieldName | null {
  const text = scan.text(from, to)
  let name = recent.get(text)
  if (name === undefined) {
    if (recent.size === MOST_RECENT) recent.clear()
    name = read(text)
    recent.set(text, name)
  }
  return name
}

function read(text: string): FieldName | null {
  const words = wordsOf(text)
  // In `secrets.region`, the last part says what the value is.
  const own = text.slice(text.lastIndexOf('.') + 1)
  const strength = nameStrength(own)
  if (strength === 'none' || HARMLESS.test(words.join('_'))) return null
  const isSure = strength === 'strong' || (words.at(-1) !== 'id' && words.some((word) => PURPOSES.has(word)))
  const label = shapeLabel(PLAIN_NAME.test(own) ? own.replace(/^[-+]+/, '') : 'Credential')
  return { text, label, isSure, header: headerOf(words) }
}

function headerOf(words: string[]): FieldName['header'] {
  const last = words.at(-1)
  if (last === 'cookie') return words.at(-2) === 'set' ? 'set-cookie' : 'cookie'
  return last === 'authorization' ? last : undefined
}
