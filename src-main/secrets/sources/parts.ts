// What a named value gives the masker: itself, if its name is a credential's, and the secrets inside it.
import type { KnownValue } from '../../masking/masker.ts'
import { nameStrength } from '../../masking/names.ts'
import { isSwitch, looksLikeWords } from '../../masking/words.ts'
import { type Field, fieldsOf } from './fields.ts'

export type Part = Omit<KnownValue, 'label'>

/** A value that may be harmless is masked everywhere only from this length on. */
const SHORTEST_DOUBTFUL = 8

/** Shorter lines of a many-line value are brackets and the like. */
const LONG_LINE = 16

/** The lines of a longer text are still caught, as pieces of the whole. */
const MOST_LINES = 500

/** `doubtful` is for a value from a file, where a password is often `postgres`. */
export function partsOfNamed(name: string, text: string, doubtful: boolean): Part[] {
  const value = text.trim()
  const strength = nameStrength(name)
  if (strength === 'none' || isPointer(value)) return inside(value, doubtful)
  if (isSwitch(value)) return []
  if ((doubtful || strength === 'weak') && isCommon(value)) return [{ value, after: name }]
  return partsOfSecret(value, doubtful)
}

/** For a value that is certainly a secret. */
export function partsOfSecret(text: string, doubtful = false): Part[] {
  const value = text.trim()
  if (value === '' || isSwitch(value)) return []
  const inner = inside(value, doubtful)
  // Once the secrets in a URL or a JSON document are known, the rest of it is a host, an address or a type.
  const whole = inner.length > 0
  const lines = parseJson(value) === undefined ? longLines(value) : []
  return [{ value, whole }, ...inner, ...afterScheme(value), ...lines]
}

function inside(value: string, doubtful: boolean): Part[] {
  const json = parseJson(value)
  if (json !== undefined) return fieldsOf(json).flatMap((field) => partsOfNamed(field.name, field.value, true))
  const passwords = urlPasswords(value).filter((password) => !isPointer(password) && !(doubtful && isCommon(password)))
  return [
    ...passwords.filter((password) => !isSwitch(password)).map((password) => ({ value: password })),
    ...parameters(value).flatMap((field) => partsOfNamed(field.name, field.value, true)),
  ]
}

/** As written and as meant. `URL` can't help: it refuses several hosts, and a password with `#` or `/`. */
function urlPasswords(value: string): string[] {
  // Go's MySQL driver takes `user:password@tcp(host)`, with no scheme.
  const url = /@(?:tcp|unix)\(/.test(value) ? `://${value}` : value
  const matches = url.matchAll(/:\/\/[^\s:/]{0,256}:(?!\d{1,5}[/?,])([^\s@]{1,512}(?:@[^\s@/,?]{1,256}(?=@))*)@/g)
  return [...matches].flatMap(([, password = '']) => [...new Set([password, percentDecoded(password)])])
}

function percentDecoded(text: string): string {
  return new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? text
}

/** The pairs of a query, a connection string or a list of options. */
function parameters(value: string): Field[] {
  return [...value.matchAll(/(?:^|[?&;,\s])([\w.-]{1,64})=(?!=)([^&;\s]+?)(?=[&;\s]|,[\w.-]{1,64}=|$)/g)].map(
    ([, name = '', text = '']) => ({
      name,
      value: percentDecoded(text),
    }),
  )
}

/** What follows `Bearer`, `Basic` or the like. */
function afterScheme(value: string): Part[] {
  const [, scheme, credentials] = /^([\w-]{1,32}) +(\S+)$/.exec(value) ?? []
  if (!scheme || !credentials) return []
  if (/^basic$/i.test(scheme)) return [{ value: credentials }, ...basicPassword(credentials)]
  return /^(?:bearer|token)$/i.test(scheme) || !isCommon(credentials) ? [{ value: credentials }] : []
}

function basicPassword(base64: string): Part[] {
  const password = passwordOfBasic(base64)
  return password && !isCommon(password) ? [{ value: password }] : []
}

/** The password in the base64 of `user:password`. */
export function passwordOfBasic(base64: string): string | undefined {
  return /^[^:\ufffd]*:([^\ufffd]+)$/.exec(Buffer.from(base64, 'base64').toString())?.[1]
}

function longLines(value: string): Part[] {
  const lines = value.split('\n', MOST_LINES).map((line) => line.trim())
  if (lines.length === 1) return []
  return lines.filter((line) => line.length >= LONG_LINE && !line.startsWith('-----')).map((line) => ({ value: line }))
}

function parseJson(value: string): unknown {
  if (!/^[[{]/.test(value)) return undefined
  try {
    return JSON.parse(value)
  } catch {
    return undefined
  }
}

/** Whether the value would turn up in harmless text: it is short, or a plain word. */
function isCommon(value: string): boolean {
  if (value.length < SHORTEST_DOUBTFUL) return true
  if (!/^(?:[A-Za-z][a-z]{1,13}|[A-Z]{1,14})$/.test(value)) return false
  return looksLikeWords(value) || /^(?:[^aeiouy]{0,3}[aeiouy]+){2,}[^aeiouy]{0,3}$/i.test(value)
}

/** Whether the value only says where the secret is, or that there is none yet. */
function isPointer(value: string): boolean {
  if (/^(?:|\$\{[^}]*\}|\$\(.*\)|\$[A-Z_]+|<[a-z _-]+>|your[a-z _-]*here)$/.test(value)) return true
  return /^(?:~|\.{0,2}|[A-Z]:)[\\/][\w .@\\/-]+$/.test(value) && (looksLikeWords(value) || /\.[a-z]{3,4}$/.test(value))
}
