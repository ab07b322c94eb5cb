import { Masker } from '../masking/masker.ts'
import { KnownValues } from '../secrets/known-values.ts'
import { print } from './exit.ts'
import { readInput } from './input.ts'
import { onSignal, signalStatus } from './signals.ts'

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
  const stream = (await localMasker()).stream({ reuse: true })
  const stop = new AbortController()
  onSignal((signal) => stop.abort(signal))
  await readInput((chunk) => print(stream.write(chunk).bytes), stop.signal)
  if (stop.signal.aborted) {
    process.stdout.write(stream.end(false).bytes)
    return signalStatus(stop.signal.reason)
  }
  await print(stream.end(true).bytes)
  return 0
}
