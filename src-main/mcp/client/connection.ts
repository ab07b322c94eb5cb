import type { CallToolResult, Tool } from '@modelcontextprotocol/client'
import type { Server } from '../../../src-preload/contract/servers.ts'
import type { Masker } from '../../masking/masker.ts'
import { unlessAborted } from '../../tools/abort.ts'
import { Refused, SessionExpired } from './errors.ts'
import type { Launch } from './launch.ts'
import type { Session } from './session.ts'
import { StderrTail } from './stderr.ts'

/** The waits before each new try. After the last, only a call or the person tries again. */
const RETRY_MS = [250, 1000, 5000, 15_000, 60_000]
/** A server that lasted this long is not crashing in a loop, and gets all of its tries again. */
const STEADY_MS = 60_000

interface Parts {
  masker: Masker
  /** The launch with its real values, and the login environment, as they are now. */
  prepare(): Promise<{ launch: Launch; env: NodeJS.ProcessEnv }>
  onTools(): void
  onChange(): void
}

/** Keeps one server connected, through as many sessions as that takes, until it is closed. */
export class Connection {
  status: Server['status'] = 'connecting'
  /** Not masked yet. */
  error: unknown
  /** The tools stay listed while the server is away, and a call to one tries to bring it back. */
  tools: Tool[] = []
  readonly stderr: StderrTail
  readonly #parts: Parts
  readonly #closing = new AbortController()
  #session: Promise<Session> | undefined
  #ended: Promise<unknown> = Promise.resolve()
  #connectedAt: number | undefined
  #tries = 0
  #retry: NodeJS.Timeout | undefined

  constructor(parts: Parts) {
    this.#parts = parts
    this.stderr = new StderrTail(parts.masker)
    this.#connect()
  }

  async call(tool: Tool, args: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    const current = this.#connect()
    try {
      return await (await unlessAborted(current, signal)).call(tool, args, signal)
    } catch (error) {
      // Any other call might have run, and is never sent twice.
      if (!(error instanceof SessionExpired)) throw error
      this.#lose(current, error)
      return (await unlessAborted(this.#connect(), signal)).call(tool, args, signal)
    }
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error('The server was switched off.'))
    this.#drop()
    await this.#ended
  }

  #connect(): Promise<Session> {
    if (this.#session) return this.#session
    clearTimeout(this.#retry)
    const session: Promise<Session> = this.#open((error) => this.#lose(session, error))
    this.#session = session
    session.then(
      () => {
        this.#connectedAt = Date.now()
        this.#set('connected', undefined)
      },
      (error) => this.#lose(session, error),
    )
    return session
  }

  async #open(onLost: (error: unknown) => void): Promise<Session> {
    const { prepare, onTools, onChange } = this.#parts
    const [{ Session }, { launch, env }] = await Promise.all([import('./session.ts'), prepare(), this.#ended])
    // A program that fails at its first start is set up wrongly, while a remote server may be down for a moment.
    const hopeless = launch.transport === 'stdio' && this.#connectedAt === undefined
    return Session.open(launch, {
      env,
      signal: this.#closing.signal,
      onLost,
      onStderr: (stderr) => void this.stderr.follow(stderr, onChange),
      onTools: (tools) => {
        this.tools = tools
        onTools()
      },
    }).catch((error) => Promise.reject(hopeless ? new Refused('', { cause: error }) : error))
  }

  #lose(session: Promise<Session>, error: unknown): void {
    if (this.#session !== session) return
    this.#drop()
    if (this.status === 'connected' && Date.now() - (this.#connectedAt ?? 0) > STEADY_MS) this.#tries = 0
    const wait = error instanceof Refused || this.#closing.signal.aborted ? undefined : RETRY_MS[this.#tries++]
    if (wait !== undefined) this.#retry = setTimeout(() => this.#connect(), wait)
    this.#set(wait === undefined ? 'failed' : 'retrying', error)
  }

  #drop(): void {
    clearTimeout(this.#retry)
    this.#ended = Promise.allSettled([this.#ended, this.#session?.then((session) => session.close())])
    this.#session = undefined
  }

  #set(status: Server['status'], error: unknown): void {
    this.status = status
    this.error = error
    this.#parts.onChange()
  }
}
