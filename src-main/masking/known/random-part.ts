import { looksLikeWords } from '../words.ts'

export interface Range {
  from: number
  to: number
}

/** This many characters in a row from the random part of a value are a secret of their own. */
export const FRAGMENT = 12

/** `ghp_`, `sk-ant-api03-`, `Bearer `. Each part needs a letter past f, or this would take the start of a UUID. */
const PUBLIC_PREFIX = /^(?:(?![\da-fA-F]+[-_ ])[A-Za-z][a-z]*\d{0,2}[-_ ])+/

/** Words with their separators. Anything outside ASCII is taken for a word of some other script. */
const PHRASE =
  /(?:[A-Z][a-z]{2,}|[a-z]{3,}|(?<![A-Za-z\d])(?:[A-Z]{2,}|[A-Za-z]{1,2})(?![A-Za-z\d])|[-_.\s]|[\x80-\xff]{4,})+/g
/** How PKCS#8 and OpenSSH keys begin in base64. Public keys and certificates hold the same bytes. */
const KEY_HEADER =
  /(?<![A-Za-z\d+/])(?:MC4CAQAwBQYDK2V.BCIEI|MI[GI].{1,3}(?:AgEA|IBAD).{0,40}|b3BlbnNzaC1rZXktdjE.{0,51})/g
const REPEAT = /(.{1,4}?)\1{7,}/gs

/** The stretches of a value that are neither a vendor's public prefix, nor ordinary words, nor a repeat. */
export function randomStretches(value: string): Range[] {
  if (value.length <= FRAGMENT) return []
  const phrases = [...value.matchAll(PHRASE)].filter(([text]) => text.length >= FRAGMENT && isOrdinary(text))
  const ordinary = [...phrases, ...value.matchAll(REPEAT), ...value.matchAll(KEY_HEADER)]
    .map((match) => ({ from: match.index, to: match.index + match[0].length }))
    .sort((a, b) => a.from - b.from)

  const stretches: Range[] = []
  let from = PUBLIC_PREFIX.exec(value)?.[0].length ?? 0
  for (const next of [...ordinary, { from: value.length, to: value.length }]) {
    if (next.from - from >= FRAGMENT && !looksLikeWords(value.slice(from, next.from))) {
      stretches.push({ from, to: next.from })
    }
    from = Math.max(from, next.to)
  }
  return stretches
}

function isOrdinary(phrase: string): boolean {
  return looksLikeWords(phrase) || !/[A-Za-z]/.test(phrase)
}
