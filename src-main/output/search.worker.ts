// Answers each batch of blobs with the matches in it.
import { parentPort, workerData } from 'node:worker_threads'
import type { Match } from '../../src-preload/contract/outputs.ts'
import { bytesOf } from './blobs.ts'
import { Matcher } from './matcher.ts'
import { NEWLINE } from './passage.ts'
import type { Batch, SearchRequest } from './search.ts'

/** How far a match may reach into the next blob, where a line was too long for one. */
const OVERLAP_BYTES = 4096

const { query, skip = 0, limit = Infinity }: SearchRequest = workerData
const matcher = new Matcher(query)
let count = 0

parentPort?.on('message', ({ blobs, next }: Batch) => {
  const matches: Match[][] = []
  for (const [index, blob] of blobs.entries()) {
    let bytes = bytesOf(blob)
    const following = blobs[index + 1] ?? next
    if (bytes.at(-1) !== NEWLINE && following?.start === blob.start + blob.size) {
      bytes = Buffer.concat([bytes, bytesOf(following).subarray(0, OVERLAP_BYTES)])
    }
    const found = matcher.search({ ...blob, bytes }, blob.size, skip - count, skip + limit - count)
    count += found.count
    matches.push(found.matches)
  }
  parentPort?.postMessage({ matches: matches.flat(), count })
})
