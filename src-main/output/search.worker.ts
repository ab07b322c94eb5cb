// Answers each batch of blobs with the matches in it.
import { on } from 'node:events'
import { parentPort, workerData } from 'node:worker_threads'
import { bytesOf } from './blobs.ts'
import { type Found, Matcher } from './matcher.ts'
import { NEWLINE } from './passage.ts'
import type { Batch, SearchRequest } from './search.ts'

/** How far a match may reach into the next blob, where a line was too long for one. */
const OVERLAP_BYTES = 4096

const { query, skip = 0, limit = Infinity }: SearchRequest = workerData
const matcher = new Matcher(query)
let count = 0

async function searchBatch({ blobs, next }: Batch): Promise<Found> {
  // They are decoded on other threads while this one searches.
  const decoded = blobs.map(bytesOf)
  const found: Found[] = []
  for (const [index, blob] of blobs.entries()) {
    let bytes = await (decoded[index] ?? bytesOf(blob))
    const following = blobs[index + 1] ?? next
    if (bytes.at(-1) !== NEWLINE && following?.start === blob.start + blob.size) {
      bytes = Buffer.concat([bytes, (await (decoded[index + 1] ?? bytesOf(following))).subarray(0, OVERLAP_BYTES)])
    }
    const inBlob = matcher.search({ ...blob, bytes }, blob.size, skip - count, skip + limit - count)
    count += inBlob.count
    found.push(inBlob)
  }
  return { matches: found.flatMap(({ matches }) => matches), count }
}

if (parentPort) for await (const [batch] of on(parentPort, 'message')) parentPort.postMessage(await searchBatch(batch))
