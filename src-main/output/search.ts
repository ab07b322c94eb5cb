import { on } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Query, SearchProgress } from '../../src-preload/contract/outputs.ts'
import type { StoredBlob } from '../store/outputs.ts'
import { compile, type Found } from './matcher.ts'
import type { Reader } from './reader.ts'

/** Reading this many blobs takes the main thread about a millisecond. */
const BATCH_BLOBS = 16
/** The worker has the next batch at hand when it finishes one, and a slow consumer holds up the reading. */
const BATCHES_AHEAD = 2
/** A batch takes milliseconds. A pattern that needs this long for one is backtracking, and would never finish. */
const MAX_BATCH_MS = 10_000

export interface SearchRequest {
  query: Query
  /** Every match is counted; `limit` of them are reported, after the first `skip`. */
  skip?: number
  limit?: number
}

export interface Batch {
  blobs: StoredBlob[]
  /** The blob after them, for a line that goes on there. */
  next: StoredBlob | undefined
}

/** Searches the first `totalBytes` in a worker, and reports as it goes. Leaving the loop or aborting ends the worker. */
export async function* search(
  reader: Reader,
  totalBytes: number,
  request: SearchRequest,
  signal?: AbortSignal,
): AsyncGenerator<SearchProgress> {
  compile(request.query)
  const worker = new Worker(new URL('./search.worker.ts', import.meta.url), { workerData: request })
  const tooSlow = new AbortController()
  const ends: number[] = []
  let offset = 0
  try {
    const answers = on(worker, 'message', { signal: AbortSignal.any([tooSlow.signal, ...(signal ? [signal] : [])]) })
    for (;;) {
      while (ends.length < BATCHES_AHEAD && offset < totalBytes) {
        const blobs = reader.blobs(offset, BATCH_BLOBS + 1)
        const next = blobs.length > BATCH_BLOBS ? blobs.pop() : undefined
        worker.postMessage(
          { blobs, next } satisfies Batch,
          blobs.map(({ data }) => data.buffer as ArrayBuffer),
        )
        offset = next?.start ?? totalBytes
        ends.push(offset)
      }
      const end = ends.shift()
      if (end === undefined) return
      const timer = setTimeout(() => tooSlow.abort(), MAX_BATCH_MS)
      const answer = await answers.next().finally(() => clearTimeout(timer))
      const found: Found = answer.value?.[0]
      yield { ...found, share: Math.min(end / totalBytes, 1) }
    }
  } catch (error) {
    if (!tooSlow.signal.aborted) throw error
    throw new Error('The pattern is too slow, so the search was stopped. Avoid repeats inside repeats, such as (a+)+.')
  } finally {
    await worker.terminate()
  }
}
