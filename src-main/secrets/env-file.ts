import { isDeepStrictEqual } from 'node:util'
import { parse } from 'dotenv'

/** One assignment, as its start, its key and its value. A quoted value can span lines; a bare one ends at ` #`. */
const ASSIGNMENT = new RegExp(
  String.raw`^((?:\xEF\xBB\xBF)?[ \t]*(?:export[ \t]+)?([\w.-]+)(?:[ \t]*=|:(?=[ \t]))(?:[ \t]+(?=[^ \t\r\n#]))?)` +
    String.raw`(?:(['"\x60])(?:\\\3|(?!\3)[^])*\3(?=[ \t]*(?:#|$))|(?:[^ \t\r\n]|[ \t]+(?=[^ \t\r\n#]))*)`,
  'gm',
)

/** Whether a shell reads the value back too. dotenv has no escapes, so a single quote forces double quotes on it. */
export const suitsShell = (value: string): boolean => !value.includes("'") || !/["$`]|\\([\\nr\n]|$)/.test(value)

/** `file` with `key` set to `value`, and every other byte as it was. What dotenv would read back is checked. */
export function withKey(file: Buffer, key: string, value: string): Buffer {
  if (!suitsShell(value) && /\$\(|`.*`/s.test(value)) {
    throw new Error(
      `${key} can't be written safely: no quoting of its value means the same to dotenv and a shell, and a shell that ` +
        'sources the file could run part of it. Save it in the vault instead, or use another value.',
    )
  }
  const wanted = { ...parse(file), [key]: value }
  for (const spelling of spellings(value)) {
    const changed = assign(file, key, spelling)
    if (isDeepStrictEqual(parse(changed), wanted)) return changed
  }
  throw new Error(
    `${key} can't be written so that the file reads back the same: the file has an unclosed quote, or the value has ` +
      'a mix of quotes and line breaks that the format cannot hold. Save it in the vault instead.',
  )
}

/** The ways to write a value, starting with those that a shell and the other dotenv readers take in the same way. */
function* spellings(value: string): Generator<string> {
  if (/^[\w@%+=:,./-]+$/.test(value)) yield value
  if (!value.includes("'")) yield `'${value}'`
  if (!value.includes('"')) yield `"${value.replaceAll('\r', '\\r')}"`
  yield `'${value}'`
  yield `"${value.replaceAll('\r', '\\r').replaceAll('\n', '\\n')}"`
  yield value
  yield `\`${value}\``
}

function assign(file: Buffer, key: string, spelling: string): Buffer {
  // In Latin-1 a character is a byte, so bytes that are not valid UTF-8 survive.
  const text = file.toString('latin1')
  const written = Buffer.from(spelling).toString('latin1')
  let found = false
  const changed = text.replace(ASSIGNMENT, (whole, start: string, name: string) => {
    if (name !== key) return whole
    found = true
    return start + written
  })
  if (found) return Buffer.from(changed, 'latin1')
  const lineEnd = text.match(/\r\n?|\n/)?.[0] ?? '\n'
  const separator = /^(\xEF\xBB\xBF)?$|[\r\n]$/.test(text) ? '' : lineEnd
  return Buffer.from(`${text}${separator}${key}=${written}${lineEnd}`, 'latin1')
}
