import { setTimeout as sleep } from 'node:timers/promises'
import type { Ending, Job } from './job.ts'
import { Markers } from './markers.ts'
import { NoticeFilter } from './notices.ts'
import { platform } from './platform/index.ts'
import type { Channel, ProcessInfo, Script } from './platform/platform.ts'
import { endProcesses, findProcesses } from './processes.ts'
import type { Sink } from './relay.ts'
import type { Site } from './site.ts'
import { newTag, TAG_VARIABLE } from './tags.ts'
import { openTerminal, type Terminal } from './terminal.ts'

/** A shell without startup files is up in a moment, even on a busy machine. */
const START_TIMEOUT_MS = 20_000

/** How long a shell gets to come back from each interrupt. After the last it is taken to be stuck, and is closed. */
const INTERRUPT_WAITS_MS = [50, 200, 1000, 2000]

/** One command, from the moment that it is sent to the marker that ends it. */
interface Step {
  id: string
  sink: Sink
  tag: string
  /** The shell's children from before, which are not this command's to lose. */
  earlier: number[]
  begun: PromiseWithResolvers<void>
  ended: PromiseWithResolvers<Ending>
  stopping: boolean
}

/** A persistent shell. Commands reach it through a channel of their own, so its terminal carries only their input. */
export class Shell {
  /** Resolves when the shell and all that it started have ended. */
  readonly closed: Promise<void>
  readonly #site: Site
  readonly #channel: Channel
  readonly #terminal: Terminal
  readonly #markers: Markers
  /** Takes what jobs print while no command runs. */
  readonly #idleSink: () => Sink
  #pid: number
  #step?: Step
  #sink?: Sink
  #steps = 0
  #typed = false
  #exited = false

  /** `folder` is where the channel has a name until the shell has opened it. */
  static async open(site: Site, folder: string, idleSink: () => Sink): Promise<Shell> {
    const channel = await platform.openChannel(folder)
    try {
      const argv = await platform.persistent(site.shell.path, channel.path, site.confine)
      const onData = (bytes: Buffer): void => shell.#markers.write(bytes)
      const shell: Shell = new Shell(site, channel, await openTerminal({ ...site, argv, onData }), idleSink)
      await shell.#setUp()
      return shell
    } catch (error) {
      channel.writer.destroy()
      throw error
    } finally {
      channel.seal()
    }
  }

  private constructor(site: Site, channel: Channel, terminal: Terminal, idleSink: () => Sink) {
    this.#site = site
    this.#channel = channel
    this.#terminal = terminal
    this.#idleSink = idleSink
    this.#pid = terminal.pid
    this.#markers = new Markers(
      (bytes) => this.#pass(bytes),
      (message) => this.#reach(message),
    )
    // Writing fails only once the shell has gone, which its terminal reports.
    channel.writer.on('error', () => {})
    this.closed = terminal.exited.then((status) => this.#clearUp(status))
  }

  async prepare(script: Script, cwd?: string): Promise<Job> {
    const [earlier] = await Promise.all([this.#children(), this.#site.ready(script.command)])
    let step: Step | undefined
    let interrupting: Promise<void> | undefined
    return {
      run: async (sink) => {
        const filter = new NoticeFilter(sink)
        step = this.#send(script, filter, earlier, cwd)
        const ending = await step.ended.promise
        filter.end(ending.exitCode)
        // The next command must not be caught by this one's interrupt.
        await interrupting
        return ending
      },
      stop: async () => {
        interrupting ??= step && this.#interrupt(step)
        await interrupting
      },
      keyboard: {
        type: (keys) => {
          this.#typed = true
          this.#terminal.write(keys)
        },
        state: () => platform.terminalState(this.#terminal.device, () => this.#foreground()),
      },
    }
  }

  async close(): Promise<void> {
    if (this.#step) this.#step.stopping = true
    this.#terminal.resume()
    // An interactive shell ignores SIGTERM. The terminal's own process is spared, to pass on the last of the output.
    if (!this.#exited)
      await endProcesses({ tag: this.#site.tag, roots: [this.#terminal.pid], spare: this.#terminal.pid }, 'SIGHUP')
    await this.closed
  }

  async #setUp(): Promise<void> {
    const printed: Uint8Array[] = []
    const sink: Sink = { write: (_stream, bytes) => printed.push(bytes) > 0, drained: async () => {} }
    this.#sink = sink
    const step = this.#send({ command: platform.setUp(this.#site.shell.path), variables: {} }, sink, [])
    const timer = setTimeout(() => this.close(), START_TIMEOUT_MS)
    await step.ended.promise
    clearTimeout(timer)
    if (this.#exited) throw new Error(`The shell did not start. ${Buffer.concat(printed).toString().trim()}`)
    // An idle shell has the keyboard. Asking it for its id would not do, since a sandbox counts its own way.
    const processes = await this.#processes()
    const keyboard = processes.find(({ pid }) => pid === this.#terminal.pid)?.foreground
    this.#pid = keyboard ?? processes.findLast(({ parent }) => parent === this.#terminal.pid)?.pid ?? this.#pid
  }

  #send(script: Script, sink: Sink, earlier: number[], cwd?: string): Step {
    const step: Step = {
      id: String(++this.#steps),
      sink,
      tag: newTag(this.#site.tag),
      earlier,
      begun: Promise.withResolvers(),
      ended: Promise.withResolvers(),
      stopping: false,
    }
    this.#step = step
    if (this.#exited) this.#end({ exitCode: null, note: 'The shell had closed, so the command did not run.' })
    const tagged = { ...script, variables: { ...script.variables, [TAG_VARIABLE]: step.tag } }
    // What was typed for the last command and never read, a password perhaps, must not reach this one.
    const options = { cwd, discardInput: this.#typed }
    this.#typed = false
    this.#channel.writer.write(platform.begin(tagged, `${this.#markers.name}${step.id}:begin`, options))
    this.#askForEnd(step)
    return step
  }

  #askForEnd(step: Step): void {
    this.#channel.writer.write(platform.end(`${this.#markers.name}${step.id}:`))
  }

  #pass(bytes: Buffer): void {
    const sink = this.#sink ?? this.#idleSink()
    if (sink.write('stdout', bytes) || this.#step?.stopping) return
    this.#terminal.pause()
    void sink.drained().then(() => this.#terminal.resume())
  }

  #reach(message: string): void {
    const [id, event] = message.split(':')
    const step = this.#step
    if (!step || step.id !== id) return
    if (event !== 'begin') {
      this.#end({ exitCode: Number(event) })
      return
    }
    this.#sink = step.sink
    step.begun.resolve()
  }

  #end(ending: Ending): void {
    this.#step?.begun.resolve()
    this.#step?.ended.resolve(ending)
    this.#step = undefined
    this.#sink = undefined
  }

  async #interrupt(step: Step): Promise<void> {
    step.stopping = true
    this.#terminal.resume()
    // A shell that is interrupted while it reads a command would run the rest of the line.
    const begun = await within(START_TIMEOUT_MS, step.begun.promise)
    for (const wait of begun ? INTERRUPT_WAITS_MS : []) {
      if (this.#step !== step) return
      platform.interrupt(this.#pid)
      const roots = (await this.#children()).filter((pid) => !step.earlier.includes(pid))
      await endProcesses({ tag: step.tag, roots }, 'SIGINT')
      // The interrupt may have cost the shell the line that prints the marker.
      this.#askForEnd(step)
      if (await within(wait, step.ended.promise)) return
    }
    await this.close()
  }

  async #clearUp(exitCode: number): Promise<void> {
    this.#exited = true
    this.#channel.writer.destroy()
    await endProcesses({ tag: this.#site.tag, roots: [this.#terminal.pid] })
    this.#site.release()
    this.#end({ exitCode, note: 'The shell has closed. Open another with `shell: "new"`.' })
  }

  #processes(): Promise<ProcessInfo[]> {
    return findProcesses({ roots: [this.#terminal.pid] })
  }

  async #children(): Promise<number[]> {
    return (await this.#processes()).filter(({ parent }) => parent === this.#pid).map(({ pid }) => pid)
  }

  async #foreground(): Promise<number[]> {
    return (await this.#processes()).filter(({ group, foreground }) => group === foreground).map(({ pid }) => pid)
  }
}

/** Whether `work` is done within `ms`. */
function within(ms: number, work: Promise<unknown>): Promise<boolean> {
  return Promise.race([work.then(() => true), sleep(ms, false, { ref: false })])
}
