import { byteClass, fromBytes } from '../byte-class.ts'
import type { Scan } from '../scan.ts'
import { looksLikeWords } from '../words.ts'
import type { Assignment, IsSettled } from './assignments.ts'
import { Charset, report } from './detected.ts'
import { isPlaceholder } from './placeholders.ts'

const WORD = new Charset(/[^\0- ]/)
const IN_LINE = byteClass(/[^\0\n\r]/)
const LONGEST_LEAD = 200
const LONGEST_PHRASE = 256

/** What `env`, `export -p`, `set -x`, `cat -n`, grep, a diff or a Dockerfile puts before a variable. */
const LEAD = /^(?:\s*\d+\t|[^\s:]*:(?:\d+:)?)?[-+\s]*(?:(?:export|readonly|set|ENV|(?:declare|typeset)(?: -\w+)*) )?$/
const VARIABLE = /^[-+]?[A-Z_][A-Z\d_]*$/

/** A call, an index, a member, or an item of an enum or an argument list. */
const CODE = /^[A-Za-z_][\w.]*[([{]|^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+$|[,;]$|^[`([{]|^[a-z]?["']/
const NOT_A_SECRET = /^(?:[a-z][a-z\d+.-]*:\/\/|-----|\d{1,3}$|0x[\da-f]{1,8},?$|\$[a-z_]+$)/

/** From here on a first word is the whole value, and what follows it is a command or a remark. */
const LONG_WORD = 16

/** Masks the literal value of `NAME=value`, however short or plain. */
export function maskVariable(scan: Scan, assignment: Assignment, isSettled: IsSettled): void {
  const { name, nameStart, start } = assignment
  const lead = scan.text(scan.skipBack(nameStart, IN_LINE, LONGEST_LEAD), nameStart)
  const isVariable = VARIABLE.test(name.text)
  const isOwnLine = isVariable ? LEAD.test(lead) : lead === '' && !name.text.startsWith('-')
  if (!isOwnLine && !(isVariable && /[\s"'=]$/.test(lead))) return

  const quote = assignment.quote || (/["']$/.exec(lead)?.[0] ?? '')
  const word = WORD.sample(scan, start, nameStart)
  if (word === undefined) return
  const first = quote ? beforeQuote(word, quote) : word
  if (!isLiteral(first, assignment, isOwnLine)) return

  const mayGoOn = quote ? first === word : lead === '' && word.length < LONG_WORD && !isSettled(fromBytes(word))
  if (!quote && !mayGoOn) WORD.mask(scan, start, nameStart, name.label)
  else if (!mayGoOn) report(scan, start, start + first.length, name.label)
  else maskPhrase(scan, assignment, quote)
}

function isLiteral(value: string, { name, quote }: Assignment, isOwnLine: boolean): boolean {
  if (isPlaceholder(value) || NOT_A_SECRET.test(value)) return false
  const isWords = looksLikeWords(value)
  if (isWords && (!isOwnLine || /^[.~]*\//.test(value))) return false
  if (!quote && CODE.test(value) && (isWords || value.length < 8)) return false
  if (name.text.includes('.') && /[;(]/.test(value)) return false
  if (quote && !VARIABLE.test(name.text) && isWords) return false
  return name.isSure || (value.length >= 8 && !isWords)
}

/** Masks a value that may have spaces in it: up to its closing quote, or else to a comment or the next variable. */
function maskPhrase(scan: Scan, { name, nameStart, start }: Assignment, quote: string): void {
  const lineEnd = scan.skip(start, IN_LINE, LONGEST_PHRASE)
  const line = scan.text(start, lineEnd)
  const value = quote ? beforeQuote(line, quote) : line.replace(/ +(?:#|&&|\|\||\w+=|\.?\/).*/, '')
  if (value === line && scan.awaits(lineEnd)) scan.hold(start, nameStart)
  else if (value.length === LONGEST_PHRASE) LONG_QUOTED.mask(scan, start, nameStart, name.label)
  else if (!isPlaceholder(value)) report(scan, start, start + value.trimEnd().length, name.label)
}

const LONG_QUOTED = new Charset(/[^\0\n\r"']/)

function beforeQuote(text: string, quote: string): string {
  for (let at = 0; at < text.length; at += text[at] === '\\' ? 2 : 1) if (text[at] === quote) return text.slice(0, at)
  return text
}
