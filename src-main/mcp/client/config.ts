import { z } from 'zod'
import { describeError } from '../../logging/errors.ts'
import { isRecord } from '../../tools/json.ts'
import { parseJson } from '../../tools/parse-json.ts'
import { type Launch, unknownVariable } from './launch.ts'

export interface ServerConfig {
  name: string
  enabled: boolean
  launch: Launch
}

/** Each is a process or a connection, and a model is told about all of their tools. */
export const MAX_SERVERS = 100
/** Some clients count `timeout` in seconds and some in milliseconds. Nobody means under a second, and few over 16 minutes. */
const MILLISECONDS_FROM = 1000

/** Where Claude, Cursor and Gemini, VS Code, and Zed keep the list. */
const LIST_KEYS = ['mcpservers', 'servers', 'context_servers', 'mcp']

const text = z.union([z.string(), z.number(), z.boolean()], 'must be text').transform(String)
const trimmed = text.transform((value) => value.trim())
const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false')

/** Keys are in lower case here. Those that only other clients understand, such as `autoApprove`, are ignored. */
const entrySchema = z
  .object({
    type: trimmed,
    transport: trimmed,
    command: trimmed,
    args: z.array(text, 'must be a list'),
    env: z.record(z.string(), text, 'must be an object'),
    envfile: z.never('is not supported; put its variables in "env"'),
    cwd: trimmed,
    url: trimmed,
    serverurl: trimmed,
    httpurl: trimmed,
    headers: z.record(z.string(), trimmed, 'must be an object'),
    timeout: z.coerce.number('must be a number').positive('must be above 0'),
    disabled: flag,
    enabled: flag,
  })
  .partial()

/** Reads the JSON that other clients' files and servers' READMEs have. No error quotes a value. */
export function parseServers(json: string): ServerConfig[] {
  const entries = Object.entries(listIn(parseLoosely(json)))
  if (entries.length === 0) throw new Error('The configuration has no servers.')
  if (entries.length > MAX_SERVERS) throw new Error(`The configuration has more than ${MAX_SERVERS} servers.`)
  return entries.map(([name, entry]) => {
    try {
      return toConfig(name.trim(), entry)
    } catch (error) {
      throw new Error(`Server "${name}": ${describeError(error)}`)
    }
  })
}

/** Also takes what is copied from a README: a code fence, or entries without their braces. */
function parseLoosely(json: string): unknown {
  if (json.includes('\0')) throw new Error('The configuration is not UTF-8 text. Save it as UTF-8.')
  const bare = json.replace(/^\ufeff/, '').replace(/^[ \t]*```.*/gm, '')
  return parseJson('The configuration', /^\s*"/.test(bare) ? `{${bare}\n}` : bare)
}

function listIn(value: unknown): Record<string, unknown> {
  if (!isRecord(value)) throw new Error('The configuration must be a JSON object, such as { "mcpServers": { … } }.')
  if (isServer(value)) throw new Error('The server needs a name: { "mcpServers": { "NAME": { … } } }.')
  const fields = lowerKeys(value)
  const lists = LIST_KEYS.map((key) => fields[key]).filter((list) => list !== undefined && !isServer(list))
  if (lists.length > 0) return Object.assign({}, ...lists.map(namedServers))
  if (Object.values(value).some(isServer)) return value
  throw new Error('The configuration has no "mcpServers".')
}

/** VS Code's settings have the list one level further in. */
function namedServers(list: unknown): Record<string, unknown> {
  if (!isRecord(list)) throw new Error('"mcpServers" must be an object with an entry for each server.')
  return isRecord(list.servers) && !isServer(list.servers) ? list.servers : list
}

function isServer(value: unknown): boolean {
  if (!isRecord(value)) return false
  const { command, url, serverurl, httpurl } = lowerKeys(value)
  return typeof (command ?? url ?? serverurl ?? httpurl) === 'string'
}

function lowerKeys(record: Record<string, unknown>): Record<string, unknown> {
  const given = Object.entries(record).filter(([, value]) => value !== null)
  return Object.fromEntries(given.map(([key, value]) => [key.trim().toLowerCase(), value]))
}

function toConfig(name: string, value: unknown): ServerConfig {
  if (!name) throw new Error('it needs a name.')
  if (!isRecord(value)) throw new Error('it must be an object with a "command" or a "url".')
  const { data: entry, error } = entrySchema.safeParse(lowerKeys(value))
  if (!entry) throw new Error(error.issues.map(({ path, message }) => `"${path.join('.')}" ${message}.`)[0])
  const launch = toLaunch(entry)
  const variable = unknownVariable(launch)
  if (variable)
    throw new Error(`Sotto has no value for ${variable}. Write the value itself; a credential moves to the vault.`)
  return { name, enabled: entry.enabled !== false && !entry.disabled, launch }
}

function toLaunch(entry: z.output<typeof entrySchema>): Launch {
  const { command, args = [], env = {}, cwd, headers = {}, timeout } = entry
  const timeoutSeconds = timeout && timeout >= MILLISECONDS_FROM ? timeout / 1000 : timeout
  const url = entry.url || entry.serverurl || entry.httpurl
  if (command && url) throw new Error('it has both a "command" and a "url".')
  if (command) {
    // Some clients take a whole command line. A path may have spaces of its own.
    const [program = command, ...words] =
      args.length === 0 && /^[\w.-]+ [^"']*$/.test(command) ? command.split(/ +/) : []
    return { transport: 'stdio', command: program, args: [...words, ...args], env, cwd, timeoutSeconds }
  }
  if (!url) throw new Error('it needs a "command" or a "url".')
  if (!/^(https?:\/\/|\$\{)/i.test(url)) throw new Error('its "url" must start with http:// or https://.')
  const sse = (entry.type ?? entry.transport)?.toLowerCase() === 'sse'
  return { transport: sse ? 'sse' : 'http', url, headers, timeoutSeconds }
}
