// Each parser is loaded when a file first needs it, since most commands start with none.
import { type Field, fieldsOf } from './fields.ts'
import { passwordOfBasic } from './parts.ts'

export interface Format {
  name: string
  parse(text: string): Promise<Field[]> | Field[]
}

/** dotenv and ini take a `#` in a value for a comment, while a shell and Python don't, so both readings are kept. */
async function bothReadings(text: string, parse: (text: string) => Field[]): Promise<Field[]> {
  const shielded = text.replace(/(?<=[^\s'"])[#;]/g, (mark) => (mark === '#' ? '\ue000' : '\ue001'))
  if (shielded === text) return parse(text)
  const restore = (value: string): string => value.replaceAll('\ue000', '#').replaceAll('\ue001', ';')
  return [...parse(text), ...parse(shielded).map(({ name, value }) => ({ name: restore(name), value: restore(value) }))]
}

export const DOTENV: Format = {
  name: 'a .env file',
  async parse(file) {
    const { parse } = await import('dotenv')
    return bothReadings(file, (text) => {
      // Line by line as well, for the earlier value of a name that is set twice, and one that was commented out.
      const lines = text.split(/[\r\n]+/).filter((line) => /^[^"'`]*(?:(["'`]).*\1.*)?$/.test(line))
      return [text, ...lines.map((line) => line.replace(/^[#\s]+(?=(?:export )?\w+=\S+$)/, ''))].flatMap((each) =>
        fieldsOf(parse(each)),
      )
    })
  },
}

export const INI: Format = {
  name: 'INI',
  async parse(file) {
    const { parse } = await import('ini')
    // Python's reader, which AWS and twine use, also takes `name: value`.
    const text = file.replace(/^([ \t]*\w+[ \t]*):(?!_)/gm, '$1=')
    const fields = await bothReadings(text, (each) => fieldsOf(parse(each, { bracketedArray: false })))
    // npm puts the registry before the name: `//registry.example/:_authToken`.
    return fields.map(({ name, value }) => ({ name: name.slice(name.lastIndexOf(':') + 1), value })).flatMap(decoded)
  },
}

export const JSON_FILE: Format = {
  name: 'JSON',
  parse: (text) => (text.trim() === '' ? [] : fieldsOf(JSON.parse(text)).flatMap(decoded)),
}

export const YAML: Format = {
  name: 'YAML',
  async parse(text) {
    const { parse } = await import('yaml')
    // The failsafe schema keeps `0123` and `1e5` as they were written.
    return fieldsOf(parse(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' }))
  },
}

export const NETRC: Format = {
  name: 'a netrc file',
  parse: (text) =>
    [...text.matchAll(/(?<!\S)password\s+(?:"((?:\\.|[^"\\])*)"|(\S+))/gi)].map(([, quoted, bare]) => ({
      name: 'password',
      value: bare ?? quoted?.replace(/\\(.)/g, '$1') ?? '',
    })),
}

/** One URL a line. A token may stand alone in the place of the user. */
export const GIT_CREDENTIALS: Format = {
  name: 'a list of URLs',
  parse: (text) =>
    text.split(/\s+/).map((url) => {
      const token = /:\/\/([^:@/]{20,})(?::x-oauth-basic)?@/.exec(url)?.[1]
      return token ? { name: 'token', value: token } : { name: URL.parse(url)?.host ?? 'url', value: url }
    }),
}

/** Docker and npm keep `user:password`, or the password, in base64. */
function decoded(field: Field): Field[] {
  const { name, value } = field
  if (name === '_password') return [field, { name, value: Buffer.from(value, 'base64').toString() }]
  const password = /^_?auth$/.test(name) && passwordOfBasic(value)
  return password ? [field, { name, value: password }] : [field]
}
