import { writeSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { IPty } from 'node-pty'
import { Markers } from './markers.ts'
import { platform } from './platform/index.ts'
import { signal } from './platform/programs.ts'
import { SIGNAL_BASE } from './status.ts'

/** Wide, since programs wrap or cut their lines to fit, and the output panel can do that better. */
const COLUMNS = 200
const ROWS = 50

/** How soon to try again when a terminal's input buffer is full. */
const RETRY_MS = 5

interface Options {
  argv: string[]
  cwd: string
  env: NodeJS.ProcessEnv
  cols?: number
  rows?: number
  onData(bytes: Buffer): void
}

export interface Terminal {
  /** The process that holds the terminal open. It leads the session, and the program is its child. */
  pid: number
  /** Such as `/dev/pts/3`. */
  device: string
  /** The program's status, 128 + n for a signal. It resolves after the last byte has gone to `onData`. */
  exited: Promise<number>
  write(keys: string | Buffer): void
  /** Resolves when the terminal has taken all that was written, or has closed. */
  drained(): Promise<void>
  resize(cols: number, rows: number): void
  pause(): void
  resume(): void
}

/**
 * Runs a program on a pseudo-terminal. node-pty drops what is unread when its child exits, so its child is a wrapper
 * that prints a marker after the program has ended, and stays until that marker has been read.
 */
export async function openTerminal({
  argv,
  cwd,
  env,
  cols = COLUMNS,
  rows = ROWS,
  onData,
}: Options): Promise<Terminal> {
  const { spawn } = await import('node-pty')
  const { promise: exited, resolve } = Promise.withResolvers<number>()
  let open = true
  const finish = (status: number): void => {
    open = false
    resolve(status)
  }
  const markers = new Markers(
    (bytes) => open && onData(bytes),
    (status) => {
      signal(pty.pid, 'SIGKILL')
      finish(Number(status))
    },
  )
  const [program = '', ...args] = platform.holdTerminal(argv, markers.name)
  const pty = spawn(program, args, { cwd, env, cols, rows, name: env.TERM ?? 'xterm-256color', encoding: null })
  // The typings say string, which is true only on Windows.
  pty.onData((data: string | Buffer) => markers.write(typeof data === 'string' ? Buffer.from(data) : data))
  pty.onExit((exit) => finish(exit.signal ? SIGNAL_BASE + exit.signal : exit.exitCode))
  let typing = Promise.resolve()
  return {
    pid: pty.pid,
    device: 'ptsName' in pty ? String(pty.ptsName) : '',
    exited,
    write(keys) {
      typing = typing.then(() => type(pty, Buffer.from(keys), () => open))
    },
    drained: () => typing,
    resize: (columns, lines) => open && pty.resize(columns, lines),
    pause: () => pty.pause(),
    resume: () => pty.resume(),
  }
}

/** node-pty's own `write` queues without bound and spins while the terminal is full, so it is used only on Windows. */
async function type(pty: IPty, keys: Buffer, isOpen: () => boolean): Promise<void> {
  if (!('ptsName' in pty && 'fd' in pty)) return isOpen() ? pty.write(keys) : undefined
  for (let taken = 0; taken < keys.length && isOpen(); ) {
    try {
      taken += writeSync(Number(pty.fd), keys, taken)
    } catch (error) {
      // Any other error means that the terminal has closed, which `exited` reports.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return
      await sleep(RETRY_MS)
    }
  }
}
