// This file loads the SDK, so it is imported only when the first server connects.
import type { Readable } from 'node:stream'
import { setTimeout as delay } from 'node:timers/promises'
import {
  type CallToolResult,
  Client,
  ProtocolError,
  SdkErrorCode,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Tool,
  type Transport,
} from '@modelcontextprotocol/client'
import manifest from '../../../package.json' with { type: 'json' }
import { unlessAborted } from '../../tools/abort.ts'
import { SessionExpired } from './errors.ts'
import { explain, hasCode, statusOf } from './explain.ts'
import type { Launch } from './launch.ts'
import { ProcessTransport, remote } from './transports.ts'

/** npx and uvx download a server the first time they start it. */
const CONNECT_TIMEOUT_MS = 60_000
/** As for a command: 120 s unless the configuration says otherwise, and at most an hour. Progress restarts the count. */
const CALL_TIMEOUT_SECONDS = 120
const LONGEST_CALL_MS = 60 * 60_000
/** Quitting does not wait longer than this for a remote server to hear that the session is over. */
const GOODBYE_MS = 1000
/** A server that pages by ten may still have thousands of tools; one whose cursor never ends is cut off. */
const MAX_LIST_PAGES = 500

export interface Hooks {
  /** The login environment. */
  env: NodeJS.ProcessEnv
  /** Gives up connecting. */
  signal: AbortSignal
  onTools(tools: Tool[]): void
  onStderr(stderr: Readable): void
  /** The session has ended, and not through `close`. */
  onLost(error: unknown): void
}

/** One connection to a server, from the handshake to its end. */
export class Session {
  readonly #launch: Launch
  readonly #hooks: Hooks
  readonly #client: Client
  readonly #calls = new Set<Promise<unknown>>()
  #transport: Transport | undefined
  #open = false
  #checking = false
  #lastError: Error | undefined

  private constructor(launch: Launch, hooks: Hooks, mode: 'auto' | 'legacy') {
    this.#launch = launch
    this.#hooks = hooks
    this.#client = new Client(
      { name: 'sotto', version: manifest.version },
      {
        versionNegotiation: { mode },
        listMaxPages: MAX_LIST_PAGES,
        listChanged: { tools: { onChanged: (_error, tools) => tools && this.#open && hooks.onTools(tools) } },
        // By default it writes to the console, past the masker.
        logger: {},
      },
    )
  }

  static async open(launch: Launch, hooks: Hooks): Promise<Session> {
    const attempt = (mode: 'auto' | 'legacy', transport: Transport): Promise<Session> =>
      new Session(launch, hooks, mode).#connect(transport)
    try {
      if (launch.transport === 'stdio') {
        const started = (): Transport => {
          const transport = new ProcessTransport(launch, hooks.env)
          hooks.onStderr(transport.stderr as Readable)
          return transport
        }
        // Some older servers exit or hang when asked for their protocol version, so only one that refuses the handshake is.
        return await attempt('legacy', started()).catch((error) =>
          error instanceof ProtocolError ? attempt('auto', started()) : Promise.reject(error),
        )
      }
      const [url, options] = remote(launch)
      const older = (): Promise<Session> => attempt('legacy', new SSEClientTransport(url, options))
      if (launch.transport === 'sse') return await older()
      // The specification's way to recognise a server with the older HTTP+SSE transport.
      return await attempt('auto', new StreamableHTTPClientTransport(url, options)).catch((error) =>
        [400, 404, 405].includes(statusOf(error)) ? older().catch(() => Promise.reject(error)) : Promise.reject(error),
      )
    } catch (error) {
      throw explain(error, launch)
    }
  }

  async call(tool: Tool, args: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    const seconds = this.#launch.timeoutSeconds ?? CALL_TIMEOUT_SECONDS
    const options = {
      signal,
      toolDefinition: tool,
      timeout: Math.min(seconds * 1000, LONGEST_CALL_MS),
      maxTotalTimeout: LONGEST_CALL_MS,
      resetTimeoutOnProgress: true,
      // A server reports progress only to a caller that listens.
      onprogress: () => {},
    }
    const call = this.#client.callTool({ name: tool.name, arguments: args }, options)
    this.#calls.add(call)
    try {
      return await call
    } catch (error) {
      // The specification says 404 for a session that the server has forgotten; its own examples say 400.
      if (this.#transport?.sessionId && [400, 404].includes(statusOf(error))) throw new SessionExpired()
      if (hasCode(error, SdkErrorCode.RequestTimeout)) {
        throw new Error(`The server did not answer within ${seconds} s. The call may still have had an effect.`)
      }
      if (hasCode(error, SdkErrorCode.ConnectionClosed)) {
        throw new Error('The server was lost during the call, which may have had an effect', { cause: this.#lastError })
      }
      throw explain(error, this.#launch)
    } finally {
      this.#calls.delete(call)
    }
  }

  async close(): Promise<void> {
    this.#open = false
    const transport = this.#transport
    if (transport instanceof StreamableHTTPClientTransport) {
      // A call that is on its way may yet be turned away, and can then be sent again.
      const answered = Promise.allSettled([transport.terminateSession(), ...this.#calls])
      await Promise.race([answered, delay(GOODBYE_MS, null, { ref: false })])
    }
    await transport?.close()
    await this.#client.close()
  }

  async #connect(transport: Transport): Promise<Session> {
    const { signal, onTools } = this.#hooks
    const deadline = AbortSignal.any([signal, AbortSignal.timeout(CONNECT_TIMEOUT_MS)])
    this.#transport = transport
    try {
      deadline.throwIfAborted()
      // Neither the version probe nor the older transport heeds a signal.
      const listed = this.#client.connect(transport).then(() => this.#client.listTools())
      const { tools } = await unlessAborted(listed, deadline)
      this.#watch()
      onTools(tools)
      return this
    } catch (error) {
      await this.close()
      throw error
    }
  }

  #watch(): void {
    this.#open = true
    this.#client.onclose = () => this.#lose(new Error('The server closed the connection', { cause: this.#lastError }))
    this.#client.onerror = (error) => {
      this.#lastError = error
      if (this.#launch.transport !== 'stdio') void this.#check()
    }
    void this.#client.autoOpenedSubscription?.closed.then(() =>
      this.#lose(new Error('The server closed the connection.')),
    )
  }

  /** HTTP has no connection that could close, so after any trouble the server is asked whether it is still there. */
  async #check(): Promise<void> {
    if (this.#checking || !this.#open) return
    this.#checking = true
    try {
      await this.#client.listTools(undefined, { cacheMode: 'refresh' })
    } catch (error) {
      this.#lose(explain(error, this.#launch))
    }
    this.#checking = false
  }

  #lose(error: unknown): void {
    if (!this.#open) return
    this.#open = false
    this.#hooks.onLost(error)
  }
}
