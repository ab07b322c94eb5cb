import { once } from 'node:events'
import { fstatSync, readSync } from 'node:fs'
import { Socket } from 'node:net'
import { setImmediate } from 'node:timers/promises'
import { isatty, ReadStream } from 'node:tty'

/** What a pipe holds. It also stays in the processor's cache from the read to the write. */
const CHUNK_BYTES = 64 * 1024

type Take = (chunk: Buffer) => Promise<void>

/**
 * Hands stdin to `take`, chunk by chunk, until it ends or `signal` aborts. Every chunk is in the same buffer, because
 * the fresh ones of `process.stdin` would add a quarter to the time of `sotto mask`.
 */
export async function readInput(take: Take, signal: AbortSignal): Promise<void> {
  const stats = fstatSync(0)
  const canBlock = stats.isFIFO() || stats.isSocket() || isatty(0)
  const reading = (canBlock ? readStream : readFile)(Buffer.alloc(CHUNK_BYTES), take, signal)
  await Promise.race([reading, once(signal, 'abort')])
}

async function readFile(buffer: Buffer, take: Take, signal: AbortSignal): Promise<void> {
  for (let size = readSync(0, buffer); size > 0 && !signal.aborted; size = readSync(0, buffer)) {
    await take(buffer.subarray(0, size))
    // Gives a signal its turn.
    await setImmediate()
  }
}

function readStream(buffer: Buffer, take: Take, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const pauseFor = (size: number): boolean => {
      take(buffer.subarray(0, size)).then(() => input.resume(), reject)
      return false
    }
    const options = { writable: false, onread: { buffer, callback: pauseFor } }
    const input = isatty(0) ? new ReadStream(0, options) : new Socket({ fd: 0, ...options })
    input.on('end', resolve).on('error', reject).resume()
    signal.addEventListener('abort', () => input.destroy())
  })
}
