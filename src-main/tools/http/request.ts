import { Buffer } from 'node:buffer'
import { unescape as unescapeUri } from 'node:querystring'
import { z } from 'zod'
import { SecretValue } from '../../secrets/envelope.ts'
import { findSecrets, revealText, unwrap } from '../../secrets/walk.ts'
import { replaceNodes } from '../json.ts'
import { reference } from '../references.ts'
import type { Caller } from '../tool.ts'
import { refuseWriteBack } from '../write-back.ts'

// A list of parts, where a template would let any text that a preset passes on name a secret.
const text = z.union([z.string(), reference, z.array(z.union([z.string(), reference]))])
const field = z.union([z.string(), z.number(), z.boolean(), reference])

/** Every position that takes a secret is open, so that the request can ask about each one with its real destination. */
export const requestArguments = z.strictObject({
  url: text,
  method: z
    .string()
    .regex(/^[A-Za-z]+$/)
    .optional()
    .describe('The default is GET, or POST if there is a body.'),
  headers: z.record(z.string(), text).optional(),
  json: z.unknown().optional().describe('A body sent as application/json.'),
  form: z
    .record(z.string(), z.union([field, z.array(field)]))
    .optional()
    .describe('A body sent as application/x-www-form-urlencoded. A list repeats its key.'),
  body: text.optional().describe('A body sent as it is.'),
})
type RequestArguments = z.input<typeof requestArguments>

export interface OutboundRequest {
  method: string
  url: URL
  headers: Headers
  body?: string
  /** The envelopes that were opened to make it. It may be sent only once their use is approved. */
  secrets: SecretValue[]
}

export function buildRequest(args: RequestArguments, caller: Caller): OutboundRequest {
  const withoutSecrets = replaceNodes(args, (node) => (node instanceof SecretValue ? null : undefined))
  refuseWriteBack('The request', JSON.stringify(withoutSecrets), caller)

  const url = buildUrl([args.url].flat())
  const headers = buildHeaders(args.headers ?? {})
  const content = buildBody(args)
  const method = args.method?.toUpperCase() ?? (content ? 'POST' : 'GET')
  if (content && ['GET', 'HEAD'].includes(method)) throw new Error(`A ${method} request can't have a body.`)
  if (content && !headers.has('content-type')) headers.set('content-type', content.type)
  moveUserinfo(url, headers)
  const secrets = new Set(findSecrets(args).map(({ secret }) => secret))
  return { method, url, headers, body: content?.body, secrets: [...secrets] }
}

function textOf(part: unknown): string {
  return part instanceof SecretValue ? revealText(part) : String(part)
}

/** A secret that starts the address is an address, such as a webhook's. Any later one is data, and is escaped. */
function buildUrl([start, ...rest]: unknown[]): URL {
  const withSecretsAs = (write: (secret: SecretValue) => string) =>
    URL.parse(textOf(start) + rest.map((part) => (part instanceof SecretValue ? write(part) : part)).join(''))
  // A colon needs no escape in a path or a query, and Telegram's tokens have one.
  const url = withSecretsAs((secret) => encodeURIComponent(textOf(secret)).replaceAll('%3A', ':'))
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new Error('The url must be a whole address that starts with http:// or https://.')
  }
  if (url.origin !== withSecretsAs(() => 'x')?.origin) {
    throw new Error("A secret can't be part of the host's name, which is looked up and shown in the clear.")
  }
  return url
}

function buildHeaders(given: Record<string, unknown>): Headers {
  const headers = new Headers()
  for (const [name, value] of Object.entries(given)) {
    try {
      headers.append(name, [value].flat().map(textOf).join(''))
    } catch {
      // The library's own message quotes the value.
      throw new Error(`The header "${name}" has a line break or another character that HTTP does not allow.`)
    }
  }
  return headers
}

function buildBody({ json, form, body }: RequestArguments): { type: string; body: string } | undefined {
  if ([json, form, body].filter((given) => given !== undefined).length > 1) {
    throw new Error('A request has one body: give only one of json, form and body.')
  }
  if (json !== undefined) return { type: 'application/json', body: JSON.stringify(unwrap(json)) }
  if (body !== undefined) return { type: 'text/plain; charset=utf-8', body: [body].flat().map(textOf).join('') }
  if (form === undefined) return undefined
  const fields = new URLSearchParams()
  for (const [name, values] of Object.entries(form)) {
    for (const value of [values].flat()) fields.append(name, textOf(value))
  }
  return { type: 'application/x-www-form-urlencoded', body: fields.toString() }
}

/** `fetch` refuses `user:password@` in an address. Like curl, send it as Basic authorization. */
function moveUserinfo(url: URL, headers: Headers): void {
  if (!url.username && !url.password) return
  const credentials = Buffer.from(unescapeUri(`${url.username}:${url.password}`)).toString('base64')
  if (!headers.has('authorization')) headers.set('authorization', `Basic ${credentials}`)
  url.username = ''
  url.password = ''
}
