import type { Masker } from '../masking/masker.ts'
import { formatRecord } from './format.ts'
import { failingClosed, Redactors } from './redactors.ts'
import { appendToLog } from './rotating-file.ts'

type Level = 'DEBUG' | 'INFO' | 'WARN' | 'ERROR'

/** Room for an error with several stacks. A record is cut only after it has been masked and redacted. */
const MAX_RECORD_LENGTH = 16 * 1024

/** Writes records to rotating files in `folder`. Each passes the masker and then the redactors. Logging never throws. */
export class Logger {
  readonly redactors: Redactors
  readonly #masker: Masker
  readonly #folder: string
  readonly #name: string
  #stopCatching?: () => void

  constructor({ masker, folder, name }: { masker: Masker; folder: string; name: 'app' | 'cli' }) {
    this.redactors = new Redactors(masker)
    this.#masker = masker
    this.#folder = folder
    this.#name = name
  }

  debug(message: string, ...args: unknown[]): void {
    this.#write('DEBUG', message, args)
  }

  info(message: string, ...args: unknown[]): void {
    this.#write('INFO', message, args)
  }

  warn(message: string, ...args: unknown[]): void {
    this.#write('WARN', message, args)
  }

  error(message: string, ...args: unknown[]): void {
    this.#write('ERROR', message, args)
  }

  /**
   * Logs uncaught errors and unhandled rejections, which Node and Electron would otherwise show unmasked.
   * The process lives on unless `then` ends it.
   */
  catchUncaught(then?: (error: unknown) => void): void {
    const listener = (error: unknown): void => {
      this.error('Uncaught', error)
      then?.(error)
    }
    this.#stopCatching?.()
    process.on('uncaughtException', listener).on('unhandledRejection', listener)
    this.#stopCatching = () => process.off('uncaughtException', listener).off('unhandledRejection', listener)
  }

  close(): void {
    this.#stopCatching?.()
  }

  #write(level: Level, message: string, args: unknown[]): void {
    const record = failingClosed(() => fit(this.redactors.record(formatRecord(this.#masker, message, args))))
    try {
      appendToLog(this.#folder, this.#name, `${new Date().toISOString()} ${level} ${record}\n`)
    } catch {
      // There is nowhere left to report a full disk, and it must not fail the work that was being logged.
    }
  }
}

/** Later lines are indented and control characters spelled out, so that no text can pose as a record of its own. */
function fit(record: string): string {
  const cut = record.length > MAX_RECORD_LENGTH ? `${record.slice(0, MAX_RECORD_LENGTH)}…` : record
  return cut.replace(/\p{Cc}/gu, (control) => (control === '\n' ? '\n  ' : JSON.stringify(control).slice(1, -1)))
}
