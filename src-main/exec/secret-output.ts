import { isUtf8 } from 'node:buffer'
import { PLACEHOLDER } from '../../src-preload/contract/text.ts'
import { SecretValue } from '../secrets/envelope.ts'
import { parseExactly } from '../secrets/exact-json.ts'
import { envelopeAt } from '../secrets/walk.ts'
import type { Sink } from './relay.ts'

const MIB = 1024 * 1024

/** Credentials are small, but the program that makes one may log a whole deployment beside it. */
const LIMITS = { stdout: MIB, stderr: 16 * MIB }

const LABEL = 'command output'

export interface Enveloped {
  secret?: SecretValue
  /** What the command printed, with the chosen fields in envelopes. */
  json?: unknown
  note?: string
}

/** Holds both streams until the command ends: stderr may repeat the secret, which is not known before then. */
export class SecretOutput implements Sink {
  readonly #pointers: string[] | true
  readonly #onFull: () => void
  readonly #chunks = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] }
  readonly #sizes = { stdout: 0, stderr: 0 }
  #full?: 'stdout' | 'stderr'

  constructor(pointers: string[] | true, onFull: () => void) {
    this.#pointers = pointers
    this.#onFull = onFull
  }

  write(stream: 'stdout' | 'stderr', bytes: Uint8Array): boolean {
    const room = LIMITS[stream] - this.#sizes[stream]
    if (room > 0) this.#chunks[stream].push(Buffer.from(bytes.subarray(0, room)))
    this.#sizes[stream] += bytes.length
    if (bytes.length > room && !this.#full) {
      this.#full = stream
      this.#onFull()
    }
    return true
  }

  async drained(): Promise<void> {}

  /** Makes the envelopes, and only then passes on to `sink` what may be kept. */
  release(sink: Sink, succeeded: boolean): Enveloped {
    const enveloped = this.#envelope(Buffer.concat(this.#chunks.stdout), succeeded)
    if (enveloped.json !== undefined)
      sink.write('stdout', Buffer.from(`${JSON.stringify(withPlaceholders(enveloped.json), null, 2)}\n`))
    for (const bytes of this.#chunks.stderr) sink.write('stderr', bytes)
    return enveloped
  }

  #envelope(stdout: Buffer, succeeded: boolean): Enveloped {
    if (stdout.toString().trim() === '')
      return { note: 'The command printed nothing to stdout, so there is no secret.' }
    if (this.#full) {
      const limit = LIMITS[this.#full] / MIB
      return whole(stdout, `secret_output holds at most ${limit} MiB of ${this.#full}.`)
    }
    if (!isUtf8(stdout)) {
      return {
        secret: new SecretValue(stdout.toString('base64'), LABEL),
        note: 'stdout was not text, so `secret` is its base64.',
      }
    }
    if (this.#pointers === true) return whole(stdout)
    if (!succeeded) return whole(stdout, 'The command did not succeed, so all of stdout is in `secret`.')
    try {
      return { json: envelopeAt(parseExactly(stdout), this.#pointers) }
    } catch (error) {
      // The parser's own message quotes the text.
      const cause = error instanceof SyntaxError ? 'stdout is not JSON.' : (error as Error).message
      return whole(stdout, `${cause} All of stdout is in \`secret\`.`)
    }
  }
}

/** One line loses its line end, as in `$(…)`. Several keep theirs, which a key file needs. */
function whole(stdout: Buffer, note?: string): Enveloped {
  return { secret: new SecretValue(stdout.toString().replace(/^([^\r\n]*)\r?\n$/, '$1'), LABEL), note }
}

function withPlaceholders(value: unknown): unknown {
  if (value instanceof SecretValue) return PLACEHOLDER
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(withPlaceholders)
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, withPlaceholders(field)]))
}
