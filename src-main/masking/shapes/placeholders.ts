import { isSwitch, looksLikeWords } from '../words.ts'

/** `xxxx`, `***`, `...`, a template's hole, or a marker of our own. */
const BLANKED = /x{4}|X{4}|0{12}|\*{3}|\.{3}|\xe2\x80[\xa6\xa2]|\$[{(]|\{\{|#\{|%\(|EXAMPLE|REDACTED/

/** `$NAME`, `%NAME%`, `@NAME@`, `%s`, `$1`, `xxx`, or nothing but punctuation. */
const REFERENCE = /^(?:\$[A-Z_][A-Z\d_]*|%\w+%|@[A-Z_]+@|%[sv]|\$\d|[xX]+|[\W_]*)$/

const OPENS_HOLE = /^[$<[{(]|^__/
const ADVICE = /your|here|example|sample|dummy|fake|placeholder|change.?(?:me|this)|replace|insert|todo|redacted/i

/** A word for the thing itself: `password`, `my-api-key`, `ACCESS_TOKEN`. */
const GENERIC =
  /^(?:(?:my|the|an?|some|new|test|api|access|auth|client|user|secret|private|bearer)[-_]?)*(?:password|passwd|pass|pwd|pw|secret|token|key|value|string|credentials?|foo|bar|baz|abc|xyz|123|[a-z])$/i

/** Whether a value only shows where a secret would go. */
export function isPlaceholder(value: string): boolean {
  if (isBlanked(value) || REFERENCE.test(value) || GENERIC.test(value)) return true
  if (isSwitch(value.replace(/\.$/, ''))) return true
  return (OPENS_HOLE.test(value) || ADVICE.test(value)) && looksLikeWords(value)
}

export function isBlanked(value: string): boolean {
  return BLANKED.test(value)
}

/** Whether a value of some length may have been generated. */
export function looksRandom(value: string): boolean {
  return !looksLikeWords(value) && !isPlaceholder(value) && !isSequence(value)
}

/** `abc123` and `0123456789abcdef` go up by one at this share of places or more. */
const SEQUENCE_SHARE = 0.8

function isSequence(value: string): boolean {
  let steps = 0
  for (let at = 1; at < value.length; at++) if (value.charCodeAt(at) === value.charCodeAt(at - 1) + 1) steps++
  return steps >= SEQUENCE_SHARE * (value.length - 1) || /^[0.]+$/.test(value)
}
