import { setTimeout as sleep } from 'node:timers/promises'
import { describeError } from '../logging/errors.ts'
import type { Masker } from '../masking/masker.ts'
import { signalled, signalStatus } from './signals.ts'

/** Sotto itself could not do what was asked. As with grep, 1 is left for an answer of no. */
export const TROUBLE = 2

/** A reader that is only slow takes the last few pages in less than this. */
const STALLED_MS = 1000

/** An error with an exit status of its own. */
export class Failure extends Error {
  readonly status: number

  constructor(message: string, status: number) {
    super(message)
    this.status = status
  }
}

/** The reader has gone, as `head` does once it has its lines. */
export function isClosedPipe(error: unknown): boolean {
  return ['EPIPE', 'ECONNRESET'].includes((error as NodeJS.ErrnoException | undefined)?.code ?? '')
}

/** Says what went wrong on stderr, and returns the exit status for it. */
export function report(error: unknown, masker: Masker): number {
  if (isClosedPipe(error)) return signalStatus('SIGPIPE')
  process.stderr.write(`sotto: ${masker.string(describeError(error))}\n`)
  return error instanceof Failure ? error.status : TROUBLE
}

/** Resolves once stdout has taken `data`, so that a slow reader holds the writer back. */
export function print(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => process.stdout.write(data, (error) => (error ? reject(error) : resolve())))
}

/** Indented for a person, and on one line for a program. */
export function printJson(value: unknown): Promise<void> {
  return print(`${JSON.stringify(value, null, process.stdout.isTTY ? 2 : 0)}\n`)
}

/** Exits once everything that was written has been handed on. After a signal, a reader that has stalled is given up. */
export async function exit(status: number): Promise<never> {
  const flushed = [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done)))
  await Promise.race([Promise.all(flushed), signalled.then(() => sleep(STALLED_MS))])
  process.exit(status)
}
