/**
 * How surely a name says that its value is a secret.
 * `weak` names also label harmless things (`SORT_KEY`), so their values must look the part as well.
 */
export type NameStrength = 'strong' | 'weak' | 'none'

const wordSet = (list: string): Set<string> => new Set(list.trim().split(/\s+/))

/** Also matches words that were run together, such as `PGPASSWORD`. */
const STRONG =
  /(?:token|password|passwd|passphrase|sshpass|secret|(?:api|secret|access|private)key|credentials?|authorization|cookie)$/
const WEAK = wordSet('key keys secrets passwords cookies')
/** These count only as the last word: `DB_PASS` does, `PASS_RATE` doesn't. */
const WEAK_AT_END = wordSet('auth pass pat pw')

/** A name that ends in one of these describes a credential and doesn't hold it. */
const DESCRIBES = wordSet(`
  file files filename dir directory folder path paths location limit limits count size length len bits max min
  url uri endpoint host hostname domain port sock socket name names user username email type kind format method mode
  algorithm alg ttl timeout expiry expires expiration lifetime age days hours minutes seconds ms interval at time date
  enabled disabled required policy provider helper command cmd backend store version region arn ref prefix suffix
  field scope scopes issuer audience samesite secure httponly fingerprint usage budget
  duration expiresin rounds algo regex pattern address sha digest checksum process
`)

export function wordsOf(name: string): string[] {
  return name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.map((word) => word.toLowerCase()) ?? []
}

export function nameStrength(name: string): NameStrength {
  const words = wordsOf(name)
  const last = words.at(-1) ?? ''
  if (DESCRIBES.has(last) || DESCRIBES.has(words.slice(-2).join(''))) return 'none'
  // Alone, PWD is the working directory.
  if (last === 'pwd') return words.length > 1 && words[0] !== 'old' ? 'strong' : 'none'
  if (words.some((word) => STRONG.test(word))) return last === 'id' ? 'weak' : 'strong'
  return WEAK_AT_END.has(last) || words.some((word) => WEAK.has(word)) ? 'weak' : 'none'
}

export function isCredentialName(name: string): boolean {
  return nameStrength(name) !== 'none'
}

/** Every credential's name holds one of these, in some letter case. `pw` and `pat` are too common to look for in text. */
export const NAME_ANCHORS = ['token', 'pass', 'pwd', 'secret', 'key', 'credential', 'auth', 'cookie']
