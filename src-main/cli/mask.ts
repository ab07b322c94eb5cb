import { fstatSync, read } from 'node:fs'
import { addAbortSignal } from 'node:stream'
import { promisify } from 'node:util'
import { Masker } from '../masking/masker.ts'
import { KnownValues } from '../secrets/known-values.ts'
import { print } from './exit.ts'
import { onSignal, signalStatus } from './signals.ts'

/** Large enough that the trip to the thread pool costs little, small enough to stay in the processor's cache. */
const FILE_CHUNK_BYTES = 1024 * 1024

/** A masker that knows this environment and folder. It needs no data folder and writes nothing. */
export async function localMasker(): Promise<Masker> {
  const masker = new Masker()
  const known = new KnownValues({ masker })
  known.addEnvironment(process.env)
  await known.refresh(process.cwd())
  return masker
}

/** `sotto mask` */
export async function mask(): Promise<number> {
  const stream = (await localMasker()).stream()
  const stop = new AbortController()
  onSignal((signal) => stop.abort(signal))
  try {
    for await (const chunk of openInput(stop.signal)) await print(stream.write(chunk).bytes)
  } catch (error) {
    if (!stop.signal.aborted) throw error
  }
  await print(stream.end(!stop.signal.aborted).bytes)
  return stop.signal.aborted ? signalStatus(stop.signal.reason) : 0
}

function openInput(signal: AbortSignal): AsyncIterable<Buffer> {
  const stats = fstatSync(0)
  if (stats.isDirectory()) throw new Error('Standard input is a folder.')
  return stats.isFile() ? readAhead(signal) : addAbortSignal(signal, process.stdin)
}

/** Fills one buffer while the other is being masked. A stream's fresh buffers would cost a third of the whole time. */
async function* readAhead(signal: AbortSignal): AsyncGenerator<Buffer> {
  const fill = (buffer: Buffer): Promise<{ bytesRead: number; buffer: Buffer }> =>
    promisify(read)(0, buffer, 0, buffer.length, null)
  let spare: Buffer = Buffer.alloc(FILE_CHUNK_BYTES)
  let filling = fill(Buffer.alloc(FILE_CHUNK_BYTES))
  while (!signal.aborted) {
    const { bytesRead, buffer } = await filling
    if (bytesRead === 0) return
    filling = fill(spare)
    // A failure is thrown when its turn comes, and must not count as unhandled until then.
    filling.catch(() => {})
    yield buffer.subarray(0, bytesRead)
    spare = buffer
  }
}
