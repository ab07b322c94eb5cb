import { constants } from 'node:os'
import { SIGNAL_BASE } from '../exec/status.ts'

/** `fromKeyboard` means that the whole process group got the signal, so a child in the group has it already. */
type Listener = (signal: NodeJS.Signals, fromKeyboard: boolean) => void

const KEYBOARD_SIGNALS: NodeJS.Signals[] = ['SIGINT', 'SIGQUIT']
const SIGNALS: NodeJS.Signals[] = [...KEYBOARD_SIGNALS, 'SIGHUP', 'SIGTERM']

/** How long the launcher's report of a signal may lag behind the signal itself. */
const REPORT_DELAY_MS = 100

let listener: Listener = (signal) => process.exit(signalStatus(signal))

const { promise: signalled, resolve: noteSignal } = Promise.withResolvers<void>()

/** Resolves with the first signal, whatever answers it. */
export { signalled }

/** The exit status by which a shell reports a command that a signal ended. */
export function signalStatus(signal: NodeJS.Signals): number {
  return SIGNAL_BASE + constants.signals[signal]
}

/** Replaces the usual answer to a signal, which is to exit. */
export function onSignal(replacement: Listener): void {
  listener = replacement
}

/**
 * `kill` reaches one process, but Ctrl-C reaches the launcher, this process and its child alike, and many programs take
 * a second interrupt as an order to abandon their clean-up. So a signal that arrives both by itself and in a message
 * from the launcher counts once.
 */
export function watchSignals(): void {
  const waiting = new Map<NodeJS.Signals, { reported: boolean; timer: NodeJS.Timeout }>()

  function deliver(signal: NodeJS.Signals, toGroup: boolean): void {
    clearTimeout(waiting.get(signal)?.timer)
    waiting.delete(signal)
    noteSignal()
    listener(signal, toGroup && KEYBOARD_SIGNALS.includes(signal))
  }

  function receive(signal: NodeJS.Signals, reported: boolean): void {
    const first = waiting.get(signal)
    if (!first) waiting.set(signal, { reported, timer: setTimeout(deliver, REPORT_DELAY_MS, signal, false) })
    else if (first.reported !== reported) deliver(signal, true)
  }

  for (const signal of SIGNALS) process.on(signal, () => receive(signal, false))
  process.on('message', (signal: NodeJS.Signals) => receive(signal, true))
  // The launcher was killed outright, and nobody is waiting for this process any more.
  process.on('disconnect', () => deliver('SIGTERM', false))
}
