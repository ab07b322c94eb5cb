import { mkdirSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { platform } from '../platform/index.ts'
import { ask } from '../platform/programs.ts'
import type { Confinement } from '../site.ts'
import { newTag, TAG_VARIABLE } from '../tags.ts'
import { inside, outside } from './launch.ts'
import { Loopback, type Member } from './loopback.ts'
import type { Network } from './network.ts'
import { fileRules, sandboxVariables } from './rules.ts'
import { Runtime } from './runtime.ts'
import { Runtimes } from './runtimes.ts'

interface Parts {
  home: string
  /** A folder to make, for caches and sockets. */
  scratch: string
  env: NodeJS.ProcessEnv
  network: Network
}

export interface Enclosure {
  chatId: string
  workspace: string
  tag: string
  /** It outlasts its tool call, so it may be a server that others want to reach. */
  lasting: boolean
}

/** `$1` is the data folder, and `$2` the workspace. */
const TRIAL = '[ -z "$(ls -A "$1" 2>/dev/null)" ] && [ ! -w "$HOME" ] && : >"$2/trial" && echo confined; exit 0'

/** The computer's servers have nothing to do with one another, so each is allowed by itself. */
const nameOf = (host: string, port?: number): string =>
  /^(localhost$|127\.|\[?::1\]?$)/.test(host) ? `${host}:${port}` : host

/** The operating system's sandbox, for the agent's commands. */
export class Sandbox {
  readonly #parts: Parts
  readonly #loopback = new Loopback()
  readonly #runtimes: Runtimes
  readonly #scratch: string
  readonly #sockets: string

  /** Tries the sandbox with a real command, and throws the reason if it doesn't hold. */
  static async open(parts: Parts): Promise<Sandbox> {
    const lack = platform.sandboxLacks()
    if (lack) throw new Error(lack)
    const sandbox = new Sandbox(parts)
    try {
      await sandbox.#try()
      return sandbox
    } catch (error) {
      await sandbox.close()
      throw error
    }
  }

  private constructor(parts: Parts) {
    this.#parts = parts
    this.#scratch = parts.scratch
    this.#sockets = join(parts.scratch, 'run')
    mkdirSync(this.#scratch, { mode: 0o700 })
    mkdirSync(this.#sockets)
    this.#runtimes = new Runtimes(
      (chatId) =>
        new Runtime(
          parts.env,
          this.#sockets,
          async ({ host, port }) =>
            this.#loopback.isOwn(host, port) || parts.network.mayReach(chatId(), nameOf(host, port)),
        ),
    )
  }

  async enclose({ chatId, workspace, tag, lasting }: Enclosure): Promise<Confinement> {
    const { home, env, network } = this.#parts
    const listeners = platform.watchListeners?.(tag)
    const orders = listeners && (await platform.openChannel(home))
    const member: Member | undefined = listeners &&
      orders && {
        orders: orders.writer,
        listeners,
        lasting,
        named: new Set(),
        onTaken: (port) => network.portTaken(chatId, port),
      }
    const { runtime, giveBack } = this.#runtimes.borrow(chatId)
    let state: 'new' | 'running' | 'released' = 'new'
    const innerTag = newTag(tag)
    return {
      innerTag,
      confine: async (argv) => {
        const command = inside(argv, { ...sandboxVariables(this.#scratch), [TAG_VARIABLE]: innerTag }, orders?.path)
        return outside(
          await runtime.wrap(command, fileRules({ workspace, home, sockets: this.#sockets }, env)),
          orders?.path,
        )
      },
      ready: async (command) => {
        if (!member || state === 'released') return
        if (state === 'new') this.#loopback.join(member)
        state = 'running'
        await this.#loopback.prepare(member, command)
      },
      release: () => {
        if (state === 'released') return
        state = 'released'
        if (member) this.#loopback.leave(member)
        orders?.writer.destroy()
        orders?.seal()
        giveBack()
      },
    }
  }

  async close(): Promise<void> {
    await this.#runtimes.close()
    await rm(this.#scratch, { recursive: true, force: true })
  }

  async #try(): Promise<void> {
    const { home, env } = this.#parts
    const { confine, release } = await this.enclose({ chatId: '', workspace: this.#scratch, tag: '', lasting: false })
    try {
      const [program = '', ...args] = await confine(['/bin/sh', '-c', TRIAL, 'sotto', home, this.#scratch])
      const printed = await ask(program, args, env).catch((error: Error & { stderr?: string }) => {
        throw new Error(`The sandbox can't start on this system: ${error.stderr?.trim() || 'it gave no reason'}`)
      })
      if (printed.trim() !== 'confined') throw new Error('The sandbox started, but did not confine a trial command.')
    } finally {
      release()
    }
  }
}
