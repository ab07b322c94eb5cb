import type { TerminalState } from './platform/platform.ts'
import type { Sink } from './relay.ts'

export interface Ending {
  exitCode: number | null
  signal?: string
  /** A process that the command left running still had its output open. */
  held?: boolean
  /** What the caller should know beyond the status. */
  note?: string
}

export interface Keyboard {
  type(keys: string): void
  state(): Promise<TerminalState>
}

/** A command that is ready to run, one-shot or in a shell. */
export interface Job {
  /** Resolves once the last of its output has gone to `sink`. */
  run(sink: Sink): Promise<Ending>
  /** Ends its processes. Called in place of `run`, it calls the job off. */
  stop(): Promise<void>
  keyboard?: Keyboard
}
