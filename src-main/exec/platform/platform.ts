import type { Writable } from 'node:stream'

/** A command line, and what is added to the environment for it alone. */
export interface Script {
  command: string
  variables: Record<string, string>
}

export interface ProcessInfo {
  pid: number
  parent: number
  group?: number
  session?: number
  /** The process group that its terminal's keyboard belongs to. */
  foreground?: number
  /** Whether it carries the tag that was asked about. */
  tagged: boolean
}

export interface TerminalState {
  /** Whether a program is blocked on the keyboard. It is `maybe` where it waits for several things at once. */
  reading: 'yes' | 'maybe' | 'no'
  echo: boolean
  /** Whether programs get whole lines, and not each key as it is pressed. */
  lines: boolean
}

/** The TCP ports that are listened on, each with a loopback address that reaches it. */
export type Listeners = Map<number, string>

/** What carries commands to a persistent shell, apart from its terminal, so that no command can read the next. */
export interface Channel {
  path: string
  writer: Writable
  /** Takes `path` away once the shell has opened it. */
  seal(): void
}

/** The language of a system's shells. A `marker` is the text of an escape sequence, without its first and last byte. */
export interface Dialect {
  /** The person's own shell if Sotto can drive it, or else the system's usual one. */
  shell(env: NodeJS.ProcessEnv): { name: 'bash' | 'zsh' | 'PowerShell'; path: string }
  /** Prints the login environment between two `fence`s. Absent where an app already starts with it. */
  printLoginEnvironment?(env: NodeJS.ProcessEnv, fence: string): string[]
  oneShot(shell: string, script: Script): { argv: string[]; input: string }
  /** Runs `argv`, prints `marker` and its status, and then keeps the terminal open until it is killed. */
  holdTerminal(argv: string[], marker: string): string[]
  openChannel(folder: string): Promise<Channel>
  /** Starts a persistent shell. `confine` may put the shell in a sandbox, which need not reach the channel's path. */
  persistent(shell: string, channel: string, confine: (argv: string[]) => Promise<string[]>): Promise<string[]>
  /** The first command of a persistent shell. */
  setUp(shell: string): string
  /** Lines for the channel that print `marker` and run the script. */
  begin(script: Script, marker: string, options: { cwd?: string; discardInput: boolean }): string
  /** A line for the channel that prints `marker` and the status of the last script. */
  end(marker: string): string
}

/** All that differs between operating systems. */
export interface Platform extends Dialect {
  processes(tag?: string): Promise<ProcessInfo[]>
  /** Makes a persistent shell drop the rest of its command. */
  interrupt(shell: number): void
  terminalState(device: string, foreground: () => Promise<number[]>): Promise<TerminalState>
  /** Whether a process can be given a session of its own, away from the terminal that Sotto was started from. */
  hasSessions: boolean
  /** The most bytes that a terminal takes in one line; it drops the rest without a word. */
  maxInputLine: number
  /** What keeps this system from having a sandbox, as far as can be told without trying one. */
  sandboxLacks(): string | undefined
  /** Looks into the sandbox with `tag`, once it is up. Present only where a sandbox has a loopback of its own. */
  watchListeners?(tag: string): () => Promise<Listeners | undefined>
  /** The computer's own servers. Present wherever `watchListeners` is. */
  ownListeners?(): Promise<Listeners>
  /** A process that ends everything with `tag` once its stdin closes. */
  watchdog?(tag: string): string[]
  /** Makes named pipes. Present only where the sockets that Node gives a child won't do. */
  makePipes?(paths: string[]): Promise<void>
}
