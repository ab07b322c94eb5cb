import { createReadStream, fstatSync } from 'node:fs'
import type { Readable } from 'node:stream'
import { Masker } from '../masking/masker.ts'
import { KnownValues } from '../secrets/known-values.ts'
import { print } from './exit.ts'
import { onSignal, signalStatus } from './signals.ts'

/** Large enough that the trip to the thread pool costs little, small enough to stay in the processor's cache. */
const FILE_CHUNK_BYTES = 512 * 1024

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
  const input = openInput()
  let cutBy: NodeJS.Signals | undefined
  onSignal((signal) => {
    cutBy = signal
    input.destroy()
  })
  try {
    for await (const chunk of input) await print(stream.write(chunk).bytes)
  } catch (error) {
    if (!cutBy) throw error
  }
  await print(stream.end(!cutBy).bytes)
  return cutBy ? signalStatus(cutBy) : 0
}

function openInput(): Readable {
  const stats = fstatSync(0)
  if (stats.isDirectory()) throw new Error('Standard input is a folder.')
  return stats.isFile() ? createReadStream('', { fd: 0, highWaterMark: FILE_CHUNK_BYTES }) : process.stdin
}
