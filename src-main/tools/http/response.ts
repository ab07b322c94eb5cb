import { Buffer } from 'node:buffer'
import { describeError } from '../../logging/errors.ts'
import type { Capture } from '../../output/capture.ts'
import { SecretValue } from '../../secrets/envelope.ts'
import { parseExactly } from '../../secrets/exact-json.ts'
import { envelopeAt, fieldOf, fromPointer, maskValue } from '../../secrets/walk.ts'
import type { Kernel } from '../kernel.ts'
import { checkSize, MAX_BYTES } from '../limits.ts'
import { isTooLarge } from '../retain.ts'
import type { ToolContext } from '../tool.ts'
import type { Exchange } from './send.ts'

/** Far above any API's answer; a download belongs to a command. It counts bytes after decompression. */
const MAX_BODY_BYTES = 100 * 1024 * 1024

/** Why a body ended early. */
interface Cut {
  cut: 'timeout' | 'stopped'
  note: string
}

/** A body as far as it was read. `start` is all of it, if it is no larger than `MAX_BYTES`. */
interface Body {
  start: Buffer
  small: boolean
  cut?: Cut
}

/** Reads the body into a retained output, and makes the tool's result. */
export async function readResponse(
  exchange: Exchange,
  secretOutput: boolean | string[],
  context: ToolContext,
  { outputs, masker }: Pick<Kernel, 'outputs' | 'masker'>,
): Promise<object> {
  const { response, title } = exchange
  const head = { status: response.status, headers: headersOf(response) }
  const reserve = Buffer.byteLength(JSON.stringify(head))
  const capture = outputs.open({ chatId: context.chatId, command: title, hold: context.secrets.hold, reserve })
  context.show({ outputId: capture.id })

  // A body with a secret is held back whole: until its envelopes exist, the masker does not know their values.
  const body = await readBody(exchange, context.signal, secretOutput ? undefined : capture)
  const parsed = body.small && !body.cut ? jsonOf(body.start) : undefined
  const data = secretOutput ? envelop(body, parsed, secretOutput, response.ok) : { json: parsed }
  if (secretOutput && !data.secret) {
    const shown = data.json === undefined ? body.start : JSON.stringify(maskValue(data.json, masker).value, null, 2)
    capture.write('stdout', Buffer.from(shown))
  }

  const { labels, output, ...totals } = await capture.end({ exitCode: response.ok ? 0 : 1, cut: body.cut?.cut })
  context.label(labels)
  const note = [exchange.note, body.cut?.note, data.note, totals.note].filter(Boolean).join(' ') || undefined
  const ok = response.ok && !body.cut && !data.note
  const result = { ...head, ok, ...data, ...totals, note }
  // A result that is too large with its secrets in it goes to the seam, which offers them before it cuts it.
  const asJson = data.json !== undefined && (context.whole || secretOutput || !isTooLarge(result))
  return asJson || data.secret ? result : { ...result, json: undefined, output }
}

function headersOf({ headers }: Response): Record<string, string> {
  // Only Set-Cookie comes more than once, and `get` joins those too.
  return Object.fromEntries(Array.from(headers.keys(), (name) => [name, headers.get(name) ?? '']))
}

/** Without a capture to take the rest, the limit is what can be held in memory. */
async function readBody({ response, timeout }: Exchange, signal: AbortSignal, capture?: Capture): Promise<Body> {
  const limit = capture ? MAX_BODY_BYTES : MAX_BYTES
  const start: Uint8Array[] = []
  let size = 0
  let cut: Cut | undefined
  try {
    for await (const chunk of response.body ?? []) {
      const kept = chunk.subarray(0, limit - size)
      if (size < MAX_BYTES) start.push(kept)
      size += kept.length
      if (capture && !capture.write('stdout', kept)) await capture.drained()
      if (kept.length === chunk.length) continue
      cut = { cut: 'stopped', note: `The body was cut at the limit of ${limit / 1024 / 1024} MiB.` }
      break
    }
  } catch (error) {
    if (timeout.aborted) cut = { cut: 'timeout', note: 'The time ran out before the body ended.' }
    else if (signal.aborted) cut = { cut: 'stopped', note: 'The request was stopped before the body ended.' }
    else cut = { cut: 'stopped', note: `The body broke off: ${describeError(error)}.` }
  }
  return { start: Buffer.concat(start), small: size <= MAX_BYTES, cut }
}

function jsonOf(bytes: Buffer): unknown {
  try {
    const json = parseExactly(bytes)
    checkSize('The body', json)
    return json
  } catch {
    return undefined
  }
}

/** Where the secret fields can't be told from the rest, all of the body is the secret. */
function envelop(
  body: Body,
  json: unknown,
  wanted: true | string[],
  ok: boolean,
): { json?: unknown; secret?: SecretValue; note?: string } {
  const text = body.start.toString().replace(/\r?\n$/, '')
  if (text === '') return {}
  if (wanted === true) return { secret: new SecretValue(text, 'response body') }
  const present = wanted.filter((pointer) => fromPointer(pointer).reduce(fieldOf, json) != null)
  // A refusal has none of the fields, and its message is what the caller needs to read.
  if (present.length === wanted.length || (!ok && !body.cut)) return { json: envelopeAt(json, present) }
  const missing = wanted.find((pointer) => !present.includes(pointer))
  const cause = json === undefined ? 'The body is not JSON' : `The body has no field at "${missing}"`
  return { secret: new SecretValue(text, 'response body'), note: `${cause}, so all of it is kept secret.` }
}
