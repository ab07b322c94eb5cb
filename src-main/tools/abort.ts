import { addAbortListener } from 'node:events'

/** Stops waiting for `work` when the signal fires. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listening = addAbortListener(signal, () => reject(signal.reason))
    work.then(resolve, reject).finally(() => listening[Symbol.dispose]())
  })
}
