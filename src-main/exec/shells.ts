import type { ShellInfo } from '../../src-preload/contract/commands.ts'
import type { Capture } from '../output/capture.ts'
import type { Outputs } from '../output/outputs.ts'
import type { Job } from './job.ts'
import type { Script } from './platform/platform.ts'
import { Shell } from './shell.ts'
import type { Site } from './site.ts'

const MAX_SHELLS = 8

interface Entry extends Omit<ShellInfo, 'name'> {
  name?: ShellInfo['name']
  shell: Promise<Shell>
  busy: boolean
  /** What the shell's jobs have printed since its last command. */
  idle?: Capture
}

interface Parts {
  home: string
  outputs: Outputs
  onChange(): void
}

/** The persistent shells of every chat. */
export class Shells {
  readonly #parts: Parts
  readonly #entries = new Set<Entry>()
  readonly #opened = new Map<string, number>()

  constructor(parts: Parts) {
    this.#parts = parts
  }

  list(): ShellInfo[] {
    return [...this.#entries].flatMap(({ id, chatId, name, sandboxed }) =>
      name ? { id, chatId, name, sandboxed } : [],
    )
  }

  /** Throws unless the chat may open another shell. */
  checkRoom(chatId: string): void {
    const open = this.#ids(chatId)
    if (open.length < MAX_SHELLS) return
    throw new Error(
      `A chat can have ${MAX_SHELLS} shells, and these are open: ${open.join(', ')}. Use one, or close one with stop_command.`,
    )
  }

  /** Throws unless the shell can take a command. */
  idle(chatId: string, id: string): { sandboxed: boolean } {
    const entry = this.#find(chatId, id)
    if (!entry.busy) return entry
    throw new Error(
      `${id} is still running a command. Answer it with send_input, end it with stop_command, or open another shell.`,
    )
  }

  /** Resolves to the new shell's id. */
  async open(chatId: string, sandboxed: boolean, site: Site): Promise<string> {
    this.checkRoom(chatId)
    const number = (this.#opened.get(chatId) ?? 0) + 1
    this.#opened.set(chatId, number)
    const shell = Shell.open(site, this.#parts.home, () => this.#idleCapture(entry))
    const entry: Entry = { id: `shell-${number}`, chatId, sandboxed, shell, busy: false }
    this.#entries.add(entry)
    const forget = (): Promise<unknown> => this.#forget(entry)
    void shell.then(({ closed }) => closed).then(forget, forget)
    await shell
    entry.name = site.shell.name
    this.#parts.onChange()
    return entry.id
  }

  async prepare(chatId: string, id: string, script: Script, cwd?: string): Promise<Job> {
    this.idle(chatId, id)
    const entry = this.#find(chatId, id)
    entry.busy = true
    const job = await (await entry.shell).prepare(script, cwd)
    let started = false
    return {
      ...job,
      run: async (sink) => {
        started = true
        const earlier = entry.idle?.id
        const [ending] = await Promise.all([job.run(sink), this.#endIdleCapture(entry)])
        entry.busy = false
        if (!earlier || ending.note) return ending
        return { ...ending, note: `What the shell's jobs printed before this command is in output ${earlier}.` }
      },
      stop: async () => {
        if (!started) entry.busy = false
        await job.stop()
      },
    }
  }

  async close(chatId: string, id: string): Promise<void> {
    await this.#close(this.#find(chatId, id))
  }

  /** Closes the shells of one chat, or of all. */
  async closeAll(chatId?: string): Promise<void> {
    const entries = [...this.#entries].filter((entry) => chatId === undefined || entry.chatId === chatId)
    await Promise.allSettled(entries.map((entry) => this.#close(entry)))
  }

  async #close(entry: Entry): Promise<void> {
    await (await entry.shell).close()
    await this.#forget(entry)
  }

  async #forget(entry: Entry): Promise<void> {
    if (this.#entries.delete(entry)) this.#parts.onChange()
    await this.#endIdleCapture(entry)
  }

  #idleCapture(entry: Entry): Capture {
    entry.idle ??= this.#parts.outputs.open({ chatId: entry.chatId, command: `Jobs of ${entry.id}`, terminal: true })
    return entry.idle
  }

  async #endIdleCapture(entry: Entry): Promise<void> {
    const { idle } = entry
    entry.idle = undefined
    // A job may be halfway through a secret.
    await idle?.end({ exitCode: null, cut: 'stopped' })
  }

  #ids(chatId: string): string[] {
    return [...this.#entries].filter((entry) => entry.chatId === chatId).map(({ id }) => id)
  }

  #find(chatId: string, id: string): Entry {
    const entry = [...this.#entries].find((each) => each.chatId === chatId && each.id === id)
    if (entry) return entry
    const open = this.#ids(chatId).join(', ') || 'none'
    throw new Error(
      `The shell "${id}" is unknown or has closed. Open in this chat: ${open}. \`shell: "new"\` opens one.`,
    )
  }
}
