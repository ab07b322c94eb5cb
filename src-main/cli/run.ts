import { once } from 'node:events'
import { setImmediate } from 'node:timers/promises'
import { commandEnvironment } from '../exec/environment.ts'
import { endProcesses, guardProcesses } from '../exec/processes.ts'
import type { Sink } from '../exec/relay.ts'
import { signalOf } from '../exec/status.ts'
import { newTag } from '../exec/tags.ts'
import type { Masker } from '../masking/masker.ts'
import type { StreamName } from '../output/passage.ts'
import { type Core, openCore } from '../tools/core.ts'
import { type Child, startOnPipes, startOnTerminal } from './child.ts'
import { CHAT_ID, tell, withOpen } from './core.ts'
import { Failure, isClosedPipe, TROUBLE } from './exit.ts'
import { onSignal } from './signals.ts'
import { writeCopy } from './write-copy.ts'

const STREAMS: StreamName[] = ['stdout', 'stderr']

/** `sotto run [--pty] -- COMMAND…` */
export function run(argv: string[], terminal: boolean): Promise<number> {
  return withOpen(openCore, (core) => runAndRetain(core, argv, terminal))
}

async function runAndRetain({ outputs, masker, env, home }: Core, argv: string[], terminal: boolean): Promise<number> {
  const capture = outputs.open({
    chatId: CHAT_ID,
    command: commandLine(argv, masker),
    terminal,
    onData: (stream, bytes) => writeCopy(process[stream], bytes),
  })
  const tag = newTag()
  // On a terminal of its own, the command is out of reach of whoever kills our process group.
  const dismissGuard = terminal ? guardProcesses(tag) : undefined
  const start = terminal ? startOnTerminal : startOnPipes
  let child: Child
  try {
    child = await start({ argv, env: commandEnvironment(env, tag), home, sink: atReadersPace(capture) })
  } catch (error) {
    await capture.end({ exitCode: error instanceof Failure ? error.status : TROUBLE })
    throw error
  }

  const interference = passOnTo(child)
  const { status, held } = await child.exited
  // A program that takes a signal in its stride, as a REPL does, was not stopped by it.
  const stopped = interference.writeError !== undefined || (interference.signalled && status !== 0)
  if (stopped) await endProcesses({ tag })
  dismissGuard?.()
  const cut = stopped ? 'stopped' : undefined
  const preview = await capture.end({ exitCode: status, signal: signalOf(status), cut, held })

  // A failure of the very last write is reported a moment later.
  await setImmediate()
  const { writeError } = interference
  if (writeError && !isClosedPipe(writeError)) throw new Error('The output could not be written', { cause: writeError })
  if (preview.total_bytes > 0) tell(`retained as ${preview.output_id}. ${preview.note ?? ''}`.trim())
  return status
}

interface Interference {
  signalled: boolean
  writeError?: Error
}

/** Passes signals and closed pipes on to the child. The result keeps note of them as they come. */
function passOnTo(child: Child): Interference {
  const interference: Interference = { signalled: false }
  onSignal((signal, fromKeyboard) => {
    interference.signalled = true
    child.signal(signal, fromKeyboard)
  })
  for (const stream of STREAMS) {
    process[stream].once('error', (error) => {
      interference.writeError = error
      child.close(stream)
    })
  }
  return interference
}

/** Holds the command back while either the database or whoever reads our own output is behind. */
function atReadersPace(capture: Sink): Sink {
  const behind = (): NodeJS.WriteStream[] => STREAMS.map((name) => process[name]).filter((out) => out.writableNeedDrain)
  return {
    write: (stream, bytes) => capture.write(stream, bytes) && behind().length === 0,
    async drained() {
      await Promise.allSettled([capture.drained(), ...behind().map((out) => once(out, 'drain'))])
    },
  }
}

/** As it could be typed. Each word is masked before quoting can disguise a secret in it. */
function commandLine(argv: string[], masker: Masker): string {
  const quoted = (word: string): string => (/^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)
  return argv.map((word) => quoted(masker.string(word))).join(' ')
}
