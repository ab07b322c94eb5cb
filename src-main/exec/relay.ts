import { once } from 'node:events'
import type { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Capture } from '../output/capture.ts'
import type { Piped } from './pipes.ts'

/** Where a command's raw bytes go. One that keeps them must copy them. */
export type Sink = Pick<Capture, 'write' | 'drained'>

/** Time for a filter such as `> >(tee log)` to pass on the last lines after its command has ended. */
const LINGER_MS = 150

/** More than a pipe holds. What comes past it is not the command's, but that of a process it left running. */
const LINGER_BYTES = 4 * 1024 * 1024

/** Keeps a flood that nobody reads from taking all of the processor. */
const DROP_PAUSE_MS = 10

export interface Exit {
  exitCode: number | null
  signal?: string
  /** A process that the command left running still had its output open. */
  held: boolean
}

/** Copies a child's output to `sink`, at the sink's pace, until the child has ended and all that it wrote is in. */
export async function relay({ child, stdout, stderr }: Piped, sink: Sink): Promise<Exit> {
  const streams = [stdout, stderr]
  const { promise: done, resolve: finish } = Promise.withResolvers<boolean>()
  let exited = false
  let finished = false
  let lateBytes = 0

  const copy = (name: 'stdout' | 'stderr', stream: Readable): Promise<unknown> => {
    stream.on('data', (bytes: Buffer) => {
      // A process that was left running would die of a closed pipe, so what it writes is read and dropped.
      if (finished) return pause(stream, sleep(DROP_PAUSE_MS, undefined, { ref: false }))
      const hasRoom = sink.write(name, bytes)
      if (exited) lateBytes += bytes.length
      if (lateBytes > LINGER_BYTES) finish(true)
      if (!hasRoom && !exited) pause(stream, sink.drained())
    })
    stream.resume()
    return new Promise((resolve) => stream.on('close', resolve).on('error', resolve))
  }
  void Promise.all([copy('stdout', stdout), copy('stderr', stderr)]).then(() => finish(false))

  if (child.exitCode === null && child.signalCode === null) await once(child, 'exit')
  exited = true
  for (const stream of streams) stream.resume()
  // A busy event loop runs timers before it reads, so it gets one more turn to empty the pipes.
  const timer = setTimeout(() => setImmediate(finish, true), LINGER_MS)
  const held = await done
  finished = true
  clearTimeout(timer)
  return { exitCode: child.exitCode, signal: child.signalCode ?? undefined, held }
}

function pause(stream: Readable, until: Promise<void>): void {
  stream.pause()
  void until.then(() => stream.resume())
}
