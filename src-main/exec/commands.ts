import type { Emit } from '../../src-preload/contract/call.ts'
import type { CommandEvents, Running } from '../../src-preload/contract/commands.ts'
import type { Permission } from '../../src-preload/contract/permissions.ts'
import type { Masked } from '../../src-preload/contract/text.ts'
import type { Masker, MaskOptions } from '../masking/masker.ts'
import type { Outputs } from '../output/outputs.ts'
import { refuseDataFolder, refuseNamingDataFolder } from './data-folder.ts'
import type { Job } from './job.ts'
import { Launcher, type LauncherParts } from './launcher.ts'
import { prepareOneShot } from './one-shot.ts'
import { Pipes } from './pipes.ts'
import { checkRequest, folderOf, NEW_SHELL, type Plan, type Request } from './plan.ts'
import { platform } from './platform/index.ts'
import { RunningCommand } from './running-command.ts'
import { jobAdvice } from './sandbox/advice.ts'
import { Network } from './sandbox/network.ts'
import { Shells } from './shells.ts'

interface Parts extends LauncherParts {
  masker: Masker
  outputs: Outputs
  emit: Emit<CommandEvents>
}

export interface CommandEnd {
  chatId: string
  workspace: string
  command: Masked
  exitCode: number | null
  outputId: string
}

/** What a command needs from the call that starts it. */
interface Start {
  variables: Record<string, string>
  signal: AbortSignal
  hold: MaskOptions['hold']
  approve(...permissions: Permission[]): Promise<void>
}

/** Runs commands, and knows which are running. */
export class Commands {
  /** Whether the agent's commands go into the sandbox, where there is one. */
  sandboxed = true
  readonly shells: Shells
  readonly #parts: Parts
  readonly #launcher: Launcher
  readonly #pipes: Pipes
  readonly #network = new Network()
  readonly #starting = new Map<Promise<RunningCommand>, Plan>()
  readonly #running = new Set<RunningCommand>()
  readonly #listeners = new Set<(end: CommandEnd) => void>()
  #closed = false

  constructor(parts: Parts) {
    this.#parts = parts
    this.#launcher = new Launcher(parts, this.#network)
    this.#pipes = new Pipes(parts.home)
    this.shells = new Shells({ ...parts, onChange: () => this.#changed() })
  }

  get shellName(): string {
    return platform.shell(this.#parts.env).name
  }

  /** Reads the login environment and tries the sandbox, once. */
  async ready(): Promise<{ sandboxProblem: string | null }> {
    return { sandboxProblem: await this.#launcher.sandboxProblem() }
  }

  /** The login environment, model keys included. */
  environment(): Promise<NodeJS.ProcessEnv> {
    return this.#launcher.environment()
  }

  /** Checks a request, and settles where and how it would run. */
  async plan(request: Request): Promise<Plan> {
    checkRequest(request)
    const env = await this.environment()
    const folder = folderOf(request, env)
    refuseDataFolder(folder, this.#parts.home)
    if (request.shell === NEW_SHELL) this.shells.checkRoom(request.chatId)
    else if (request.shell) await this.#startsSettled(request)
    const unsandboxed = await this.#whyUnsandboxed(request)
    if (unsandboxed) refuseNamingDataFolder(request.command, folder, this.#parts.home, env)
    return { ...request, folder, unsandboxed }
  }

  start(plan: Plan, start: Start): Promise<RunningCommand> {
    const starting = this.#start(plan, start).finally(() => this.#starting.delete(starting))
    this.#starting.set(starting, plan)
    return starting
  }

  /** The running command that writes this output. */
  find(chatId: string, outputId: string): RunningCommand {
    const command = [...this.#running].find(({ info }) => info.chatId === chatId && info.outputId === outputId)
    if (command) return command
    // This throws for an id that the chat doesn't know.
    this.#parts.outputs.info(outputId, chatId)
    throw new Error(`The command of output ${outputId} has already ended. read_output has what it printed.`)
  }

  list(): Running {
    const commands = [...this.#running].map(({ info }) => ({ ...info })).filter((info) => info.background || info.shell)
    return { commands, shells: this.shells.list() }
  }

  onEnd(listener: (end: CommandEnd) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  async closeChat(chatId: string): Promise<void> {
    await this.#stopAll(chatId)
    await this.#launcher.closeChat(chatId)
  }

  async close(): Promise<void> {
    this.#closed = true
    this.#listeners.clear()
    await this.#stopAll()
    await this.#launcher.close()
    this.#pipes.close()
  }

  /** Stop returns at once, so a command that it called off may still hold its shell for a moment. */
  async #startsSettled({ chatId, shell }: Request): Promise<void> {
    const inShell = [...this.#starting].filter(([, plan]) => plan.chatId === chatId && plan.shell === shell)
    await Promise.allSettled(inShell.map(([starting]) => starting))
  }

  async #whyUnsandboxed({ by, chatId, shell, unsandboxed }: Request): Promise<string | undefined> {
    if (shell !== undefined && shell !== NEW_SHELL) {
      const { sandboxed } = this.shells.idle(chatId, shell)
      if (!sandboxed) return unsandboxed ?? `${shell} was opened outside the sandbox.`
      if (unsandboxed)
        throw new Error(`${shell} is in the sandbox for good. Use \`unsandboxed\` with a new shell, or with none.`)
      return undefined
    }
    if (by !== 'agent') return "Only the agent's commands run in the sandbox."
    if (!this.sandboxed) return 'The sandbox is turned off.'
    return unsandboxed ?? (await this.#launcher.sandboxProblem()) ?? undefined
  }

  async #start(plan: Plan, { variables, signal, hold, approve }: Start): Promise<RunningCommand> {
    this.#checkWanted(signal)
    const { chatId, workspace } = plan
    const { job, shell } = await this.#prepare(plan, variables)
    let command: RunningCommand
    try {
      this.#checkWanted(signal)
      command = new RunningCommand({
        info: { chatId, shell, command: this.#parts.masker.string(plan.command) },
        job,
        capture: this.#parts.outputs.open({ chatId, command: plan.command, terminal: shell !== undefined, hold }),
        sandboxed: !plan.unsandboxed,
        secretOutput: plan.secretOutput,
        onChange: () => this.#changed(),
      })
    } catch (error) {
      await job.stop()
      throw error
    }
    command.stopOn(signal)
    if (command.sandboxed) this.#network.add(command, approve)
    if (command.sandboxed && !shell) command.note(jobAdvice(plan.command))
    this.#track(command, workspace)
    return command
  }

  #checkWanted(signal: AbortSignal): void {
    signal.throwIfAborted()
    if (this.#closed) throw new Error('Sotto is closing.')
  }

  async #prepare(plan: Plan, variables: Record<string, string>): Promise<{ job: Job; shell?: string }> {
    const { chatId, shell, folder } = plan
    const script = { command: plan.command, variables }
    if (shell !== undefined && shell !== NEW_SHELL) {
      return { shell, job: await this.shells.prepare(chatId, shell, script, plan.cwd && folder) }
    }
    const sandboxed = !plan.unsandboxed
    // The agent can use any shell of its chat, so not even the person's has the model keys.
    const modelKeys = plan.by === 'person' && !shell
    const lasting = Boolean(shell || plan.background)
    const site = await this.#launcher.site({ ...plan, cwd: folder, sandboxed, modelKeys, lasting })
    try {
      if (!shell) return { job: await prepareOneShot(this.#pipes, site, script) }
      const id = await this.shells.open(chatId, sandboxed, site)
      return { shell: id, job: await this.shells.prepare(chatId, id, script) }
    } catch (error) {
      site.release()
      throw error
    }
  }

  #track(command: RunningCommand, workspace: string): void {
    const { info } = command
    this.#running.add(command)
    if (info.shell) this.#changed()
    command.done
      .finally(() => {
        this.#running.delete(command)
        if (info.shell || info.background) this.#changed()
      })
      .then(({ exit_code: exitCode }) => {
        const { chatId, outputId } = info
        for (const listener of this.#listeners)
          listener({ chatId, workspace, command: info.command, exitCode, outputId })
      })
      .catch((error) => this.#parts.log.error('A command could not be brought to its end', error))
  }

  async #stopAll(chatId?: string): Promise<void> {
    await Promise.allSettled(this.#starting.keys())
    const commands = [...this.#running].filter(({ info }) => chatId === undefined || info.chatId === chatId)
    await Promise.allSettled([...commands.map((command) => command.stop()), this.shells.closeAll(chatId)])
  }

  #changed(): void {
    this.#parts.emit('commands.changed', this.list())
  }
}
