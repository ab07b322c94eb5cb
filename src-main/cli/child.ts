// The two ways in which `sotto run` starts its command.
import { spawnSync } from 'node:child_process'
import { Pipes } from '../exec/pipes.ts'
import { signal as send } from '../exec/platform/programs.ts'
import { relay, type Sink } from '../exec/relay.ts'
import { openTerminal, type Terminal } from '../exec/terminal.ts'
import type { StreamName } from '../output/passage.ts'
import { Failure } from './exit.ts'
import { signalStatus } from './signals.ts'

/** The statuses that shells give. */
const NOT_FOUND = 127
const NOT_RUNNABLE = 126

const END_OF_FILE = '\x04'

interface Launch {
  argv: string[]
  env: NodeJS.ProcessEnv
  home: string
  sink: Sink
}

export interface Child {
  /** Its status, 128 + n for a signal, once all of its output has gone to the sink. */
  exited: Promise<{ status: number; held?: boolean }>
  signal(signal: NodeJS.Signals, fromKeyboard: boolean): void
  /** Lets it find out that nobody reads this stream any more. */
  close(stream: StreamName): void
}

/** It shares our stdin and our process group, so password prompts and job control work as they do without Sotto. */
export async function startOnPipes({ argv, env, home, sink }: Launch): Promise<Child> {
  const pipes = new Pipes(home)
  const piped = await pipes
    .spawn(argv, { cwd: process.cwd(), env, stdin: 'inherit', detached: false })
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') throw new Failure(`${argv[0]}: command not found`, NOT_FOUND)
      throw error.code === 'EACCES' ? new Failure(`${argv[0]}: permission denied`, NOT_RUNNABLE) : error
    })
    .finally(() => pipes.close())
  return {
    exited: relay(piped, sink).then(({ exitCode, signal, held }) => ({
      status: exitCode ?? signalStatus(signal as NodeJS.Signals),
      held,
    })),
    signal: (signal, fromKeyboard) => fromKeyboard || piped.child.kill(signal),
    close: (stream) => piped[stream].destroy(),
  }
}

export async function startOnTerminal({ argv, env, sink }: Launch): Promise<Child> {
  const { stdin, stdout } = process
  const terminal = await openTerminal({
    argv,
    env,
    cwd: process.cwd(),
    ...(stdout.columns > 0 && { cols: stdout.columns, rows: stdout.rows }),
    onData(bytes) {
      if (sink.write('stdout', bytes)) return
      terminal.pause()
      void sink.drained().then(terminal.resume)
    },
  })
  stdout.on('resize', () => terminal.resize(stdout.columns, stdout.rows))
  if (stdin.isTTY) stdin.setRawMode(true)
  // Node's raw mode still adds a CR to each line feed, which would upset a full-screen program.
  if (stdin.isTTY && stdout.isTTY) spawnSync('stty', ['-opost'], { stdio: ['inherit', 'ignore', 'ignore'] })
  void typeInput(terminal)
  return {
    exited: terminal.exited.then((status) => ({ status })).finally(() => stdin.isTTY && stdin.setRawMode(false)),
    signal: (signal) => send(-terminal.pid, signal),
    close: () => send(-terminal.pid, 'SIGPIPE'),
  }
}

async function typeInput(terminal: Terminal): Promise<void> {
  let midLine = false
  try {
    for await (const keys of process.stdin) {
      terminal.write(keys)
      midLine = keys.at(-1) !== '\n'.charCodeAt(0)
      await terminal.drained()
    }
  } catch {
    // Input that can't be read, as after a hang-up, has ended like any other.
  }
  // In the middle of a line, the first Ctrl-D only hands over that line.
  terminal.write(END_OF_FILE.repeat(midLine ? 2 : 1))
}
