import { addAbortListener } from 'node:events'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { CommandInfo } from '../../src-preload/contract/commands.ts'
import type { Capture } from '../output/capture.ts'
import type { Preview } from '../output/preview.ts'
import type { Ending, Job } from './job.ts'
import { platform } from './platform/index.ts'
import { PromptWatch } from './prompts.ts'
import type { Sink } from './relay.ts'
import { sandboxAdvice } from './sandbox/advice.ts'
import { type Enveloped, SecretOutput } from './secret-output.ts'
import { signalOf } from './status.ts'

/** What a tool returns for a command, ended or not. */
export interface CommandResult extends Preview, Enveloped {
  exit_code: number | null
  signal?: string
  timed_out?: true
  stopped?: true
  running?: true
  waiting_for_input?: true
  shell?: string
  sandboxed?: true
}

interface Parts {
  info: Pick<CommandInfo, 'chatId' | 'command' | 'shell'>
  job: Job
  capture: Capture
  sandboxed: boolean
  secretOutput?: string[] | true
  onChange(): void
}

const WAITING = {
  text: 'The command is waiting for input. Answer with send_input, or end it with stop_command.',
  password:
    'The command is waiting for a password. In the app the person has a field for it: call send_input without text to ' +
    'wait for them. Or give send_input a `secret`.',
}
const RUNNING =
  'The command is still running. Read on with read_output, wait with send_input, or end it with stop_command.'

/** A command from its start to its result. */
export class RunningCommand {
  readonly info: CommandInfo
  readonly sandboxed: boolean
  readonly done: Promise<CommandResult>
  readonly #parts: Parts
  readonly #prompts?: PromptWatch
  readonly #notes = new Set<string | undefined>()
  /** Who is in `attend`, to be told when the command begins to wait for input. */
  readonly #onWaiting = new Set<() => void>()
  #timer?: NodeJS.Timeout
  #stopListener?: Disposable
  #cut?: 'timeout' | 'stopped'
  #stopping?: Promise<void>
  #listening = true
  #ended = false

  constructor(parts: Parts) {
    const { keyboard } = parts.job
    this.#parts = parts
    this.info = { ...parts.info, outputId: parts.capture.id, background: false, waiting: null }
    this.sandboxed = parts.sandboxed
    this.#prompts =
      keyboard &&
      new PromptWatch(keyboard, (waiting) => {
        this.#update({ waiting })
        if (waiting) for (const listener of this.#onWaiting) listener()
      })
    this.done = this.#run()
  }

  /** Stops the command `seconds` from now or from its last input, in place of any earlier limit. */
  limit(seconds: number): void {
    clearTimeout(this.#timer)
    if (this.#ended) return
    this.#timer = setTimeout(() => {
      this.note(`Its limit was ${seconds} s: give it a longer timeout_seconds, or use background.`)
      void this.stop('timeout')
    }, seconds * 1000)
  }

  /** Makes `signal` stop the command, in place of any earlier one. */
  stopOn(signal: AbortSignal | undefined): void {
    this.#stopListener?.[Symbol.dispose]()
    this.#stopListener = signal && !this.#ended ? addAbortListener(signal, () => this.stop()) : undefined
  }

  stop(cut: 'timeout' | 'stopped' = 'stopped'): Promise<CommandResult> {
    if (!this.#ended) {
      this.#cut ??= cut
      this.#stopping ??= this.#endJob()
    }
    return this.done
  }

  note(text: string | undefined): void {
    this.#notes.add(text)
  }

  type(text: string): void {
    const { keyboard } = this.#parts.job
    if (!keyboard)
      throw new Error('A one-shot command has no input. Run it with `shell: "new"` to be able to answer it.')
    if (this.#ended) throw new Error('The command has ended, so nothing was typed.')
    const lines = text.split(/\r\n?|\n/)
    if (lines.some((line) => Buffer.byteLength(line) > platform.maxInputLine)) {
      throw new Error(`A terminal takes at most ${platform.maxInputLine} bytes in a line. Put longer input in a file.`)
    }
    // The Enter key sends a carriage return, which is all that some programs listen for.
    keyboard.type(lines.join('\r'))
    this.#prompts?.typed()
    this.#timer?.refresh()
  }

  /** The final result, or the one so far if `ms` pass or a `prompt` appears first. The command then goes on by itself. */
  async attend({ ms, prompt, signal }: { ms?: number; prompt: boolean; signal: AbortSignal }): Promise<CommandResult> {
    const { promise: leaving, resolve: leave } = Promise.withResolvers<void>()
    const timer = ms === undefined ? undefined : setTimeout(leave, ms)
    // Stop ends a foreground command in whichever turn waits for it. A background one is only left.
    if (this.#stopListener) this.stopOn(signal)
    const listener = addAbortListener(signal, () => leave())
    if (prompt) this.#onWaiting.add(leave)
    await Promise.race([this.done, leaving])
    clearTimeout(timer)
    listener[Symbol.dispose]()
    this.#onWaiting.delete(leave)
    if (this.#ended || this.#cut) return this.done

    this.#update({ background: true })
    const { waiting } = this.info
    const state = { exit_code: null, running: true, ...(waiting && { waiting_for_input: true as const }) } as const
    return this.#result(state, this.#parts.capture.preview(), [waiting ? WAITING[waiting] : RUNNING])
  }

  async #run(): Promise<CommandResult> {
    const { capture, job, secretOutput } = this.#parts
    const secret = secretOutput && new SecretOutput(secretOutput, () => this.stop())
    const ending = await job.run(this.#inlet(secret ?? capture))
    this.#ended = true
    clearTimeout(this.#timer)
    this.stopOn(undefined)
    this.#prompts?.close()
    await this.#stopping

    const { exitCode, signal, cut } = this.#statusOf(ending)
    const { note, ...enveloped } = secret?.release(capture, exitCode === 0) ?? {}
    const preview = await capture.end({ exitCode, signal, cut, held: ending.held })
    const state = {
      exit_code: exitCode,
      ...(signal && { signal }),
      ...(cut === 'timeout' && { timed_out: true as const }),
      ...(cut === 'stopped' && { stopped: true as const }),
    }
    return { ...this.#result(state, preview, [ending.note, note]), ...enveloped }
  }

  #statusOf({ exitCode, signal = signalOf(exitCode) }: Ending): Parameters<Capture['end']>[0] {
    if (this.#cut) return { exitCode: null, cut: this.#cut }
    return { exitCode, signal, cut: signal ? 'signal' : undefined }
  }

  /**
   * What a process prints as it is ended, such as "Terminated", is dropped: after the first half of a secret it would
   * keep that half from being masked. Two turns of the event loop first read what has been printed so far.
   */
  async #endJob(): Promise<void> {
    await nextTurn()
    await nextTurn()
    this.#listening = false
    await this.#parts.job.stop()
  }

  #inlet(sink: Sink): Sink {
    return {
      write: (stream, bytes) => {
        if (!this.#listening) return true
        this.#prompts?.printed(bytes)
        return sink.write(stream, bytes)
      },
      drained: () => sink.drained(),
    }
  }

  #result(state: Omit<CommandResult, keyof Preview>, preview: Preview, more: (string | undefined)[]): CommandResult {
    const { shell } = this.info
    const advice = this.sandboxed ? sandboxAdvice(preview.output, state.exit_code === 0) : undefined
    const note = [preview.note, ...this.#notes, ...more, advice].filter(Boolean).join(' ')
    return {
      ...state,
      ...(shell && { shell }),
      ...(this.sandboxed && { sandboxed: true }),
      ...preview,
      ...(note && { note }),
    }
  }

  #update(changes: Partial<CommandInfo>): void {
    Object.assign(this.info, changes)
    this.#parts.onChange()
  }
}
