// Which parts of a server's configuration are credentials is the masker's decision, once it has been told their names.
import type { Masker } from '../../masking/masker.ts'
import { isCredentialName } from '../../masking/names.ts'
import { SecretValue } from '../../secrets/envelope.ts'
import type { KnownValues } from '../../secrets/known-values.ts'
import type { Vault } from '../../secrets/vault.ts'
import { type Launch, mapTexts, REFERENCE, textsOf, vaultNames, vaultReference } from './launch.ts'

interface Parts {
  masker: Masker
  vault: Vault
}

/** `--token=VALUE`, Docker's `NAME=VALUE`, and a proxy's `Header: VALUE`. */
const NAMED_INSIDE = /^-{0,2}([\w.-]+)(?:=|:(?!\/\/)\s*)(.+)$/s
const QUERY_FIELD = /[?&]([\w.-]+)=([^&#\s]+)/g
/** Hosted servers often carry the whole credential as a long random part of the path. */
const PATH_TOKEN = /(?<=\/)(?=[\w=-]*\d)(?=[\w=-]*[a-z])[\w=-]{32,}(?=[/?#]|$)/gi
/** `SORT_KEY=name`. The vault would have such a word masked wherever it stands. */
const SHORT_WORD = /^[a-z]{1,7}$/i

/** Makes the credentials in a launch known values. */
export function learnCredentials(launch: Launch, server: string, known: KnownValues): void {
  const source = `the MCP server ${server}`
  for (const { text, name } of textsOf(launch)) {
    for (const [field, value] of namedValues(text, name)) {
      if (!value.match(REFERENCE)) known.addNamed(field, value, source)
    }
  }
}

function namedValues(text: string, name: string): [string, string][] {
  const values: [string, string][] = [[name, text]]
  const [, field, value] = text.match(NAMED_INSIDE) ?? []
  if (field && value) values.push([field, value])
  if (!/^https?:/i.test(text)) return values
  for (const [, key = '', item = ''] of text.matchAll(QUERY_FIELD)) values.push([key, item])
  for (const [token] of text.matchAll(PATH_TOKEN)) values.push(['URL token', token])
  return values
}

/** Saves each credential of a launch in the vault, and returns the launch with references in their place. */
export function moveCredentials(launch: Launch, id: string, { masker, vault }: Parts): Launch {
  // The names that the launch already refers to are taken.
  const saved = new Map<string, string | undefined>(vaultNames(launch).map((name) => [name, undefined]))
  const save = (value: string, field: string): string => {
    const base = `mcp.${id}.${masker.string(field).replace(/[^\w-]+/g, '_')}`
    let name = base
    for (let count = 2; saved.has(name) && saved.get(name) !== value; count++) name = `${base}.${count}`
    saved.set(name, value)
    vault.set(name, new SecretValue(value, name))
    return vaultReference(name)
  }
  return mapTexts(launch, (text, name) => {
    const field = (name === 'argument' && text.match(NAMED_INSIDE)?.[1]) || name
    // Some values are masked only where they follow their name.
    const lead = isCredentialName(name) && !SHORT_WORD.test(text) && !text.match(REFERENCE) ? `${name}=` : ''
    const literal = (piece: string): string => replaceSecrets(lead, piece, masker, (value) => save(value, field))
    return text
      .split(REFERENCE)
      .map((piece, index) => (index % 2 === 1 ? `\${${piece}}` : literal(piece)))
      .join('')
  })
}

function replaceSecrets(lead: string, text: string, masker: Masker, replace: (value: string) => string): string {
  const bytes = Buffer.from(lead + text)
  let result = ''
  let from = Buffer.byteLength(lead)
  for (const span of masker.spans(bytes)) {
    if (span.end <= from) continue
    const start = Math.max(span.start, from)
    result += bytes.toString('utf8', from, start) + replace(bytes.toString('utf8', start, span.end))
    from = span.end
  }
  return result + bytes.toString('utf8', from)
}
