import { randomBytes } from 'node:crypto'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describeError } from '../logging/errors.ts'
import type { Logger } from '../logging/logger.ts'
import type { KnownValues } from '../secrets/known-values.ts'
import { commandEnvironment, MODEL_KEYS, UNATTENDED, without } from './environment.ts'
import { mergeEnvironments, readLoginEnvironment } from './login-environment.ts'
import { platform } from './platform/index.ts'
import { endProcesses, guardProcesses } from './processes.ts'
import type { Network } from './sandbox/network.ts'
import { type Enclosure, Sandbox } from './sandbox/sandbox.ts'
import { type Site, UNCONFINED } from './site.ts'
import { newTag } from './tags.ts'

export interface LauncherParts {
  home: string
  env: NodeJS.ProcessEnv
  known: KnownValues
  log: Logger
  /** Only the app reads the login environment and has a sandbox. A windowless command has its caller's. */
  app: boolean
}

interface SiteRequest extends Omit<Enclosure, 'tag'> {
  cwd: string
  sandboxed: boolean
  modelKeys: boolean
}

/** Decides what a new shell process inherits and what confines it, and sees to it that none is left behind. */
export class Launcher {
  readonly #parts: LauncherParts
  readonly #network: Network
  readonly #tag = newTag()
  /** The sandbox's. It is named before it is made, so that the watchdog knows of it. */
  readonly #scratch = join(tmpdir(), `sotto-${randomBytes(6).toString('base64url')}`)
  readonly #chatTags = new Map<string, string>()
  readonly #closing = new AbortController()
  #environment?: Promise<NodeJS.ProcessEnv>
  #sandbox?: Promise<Sandbox>
  #dismissGuard?: () => void

  constructor(parts: LauncherParts, network: Network) {
    this.#parts = parts
    this.#network = network
  }

  environment(): Promise<NodeJS.ProcessEnv> {
    this.#environment ??= this.#readEnvironment()
    return this.#environment
  }

  /** Why there is no sandbox, or `null` once one has been seen to work. */
  sandboxProblem(): Promise<string | null> {
    return this.#openedSandbox().then(() => null, describeError)
  }

  async site({ chatId, workspace, cwd, sandboxed, modelKeys, lasting }: SiteRequest): Promise<Site> {
    const inherited = without(await this.environment(), modelKeys ? [] : MODEL_KEYS)
    this.#guard()
    const tag = newTag(this.#chatTag(chatId))
    const env = { ...commandEnvironment(inherited, tag), ...UNATTENDED, PWD: cwd, TERM: 'xterm-256color' }
    const confinement = sandboxed
      ? await (await this.#openedSandbox()).enclose({ chatId, workspace, tag, lasting })
      : UNCONFINED
    return { ...confinement, shell: platform.shell(env), cwd, env, tag }
  }

  /** Ends what the chat's commands left running. */
  async closeChat(chatId: string): Promise<void> {
    const tag = this.#chatTags.get(chatId)
    if (tag) await endProcesses({ tag })
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error('Sotto is closing.'))
    await Promise.allSettled([this.#environment, this.#sandbox?.then((sandbox) => sandbox.close())])
    if (!this.#dismissGuard) return
    await endProcesses({ tag: this.#tag })
    this.#dismissGuard()
  }

  #guard(): void {
    this.#closing.signal.throwIfAborted()
    this.#dismissGuard ??= guardProcesses(this.#tag, { pipes: this.#parts.home, scratch: this.#scratch })
  }

  #chatTag(chatId: string): string {
    const tag = this.#chatTags.get(chatId) ?? newTag(this.#tag)
    this.#chatTags.set(chatId, tag)
    return tag
  }

  async #readEnvironment(): Promise<NodeJS.ProcessEnv> {
    const { app, env, known, log } = this.#parts
    if (!app) return env
    try {
      const login = await readLoginEnvironment(env, this.#closing.signal)
      const news = Object.entries(login).filter(([name, value]) => env[name] !== value)
      known.addEnvironment(Object.fromEntries(news), 'the login shell')
      return mergeEnvironments(env, login)
    } catch (error) {
      log.warn("The login environment could not be read, so commands get the app's own", error)
      return env
    }
  }

  #openedSandbox(): Promise<Sandbox> {
    this.#sandbox ??= this.environment().then((login) => {
      if (!this.#parts.app) throw new Error('Only the app has a sandbox.')
      this.#guard()
      const env = commandEnvironment(without(login, MODEL_KEYS), newTag(this.#tag))
      return Sandbox.open({ home: this.#parts.home, scratch: this.#scratch, env, network: this.#network })
    })
    return this.#sandbox
  }
}
