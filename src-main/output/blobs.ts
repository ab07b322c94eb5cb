// A blob is a passage as SQLite keeps it.
import { promisify } from 'node:util'
import { constants, type ZstdOptions, zstdCompress, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { StoredBlob } from '../store/outputs.ts'
import type { Passage } from './passage.ts'

/** Large enough to compress well, and small enough to decode in a fraction of a millisecond. */
export const BLOB_BYTES = 256 * 1024

const COMPRESSION: ZstdOptions = {
  // Most blobs then take one trip to the thread pool.
  chunkSize: BLOB_BYTES / 4,
  params: { [constants.ZSTD_c_compressionLevel]: 1 },
}

export function encode(passage: Passage): StoredBlob {
  return blobOf(passage, zstdCompressSync(passage.bytes, COMPRESSION))
}

/** Compresses on another thread. */
export async function encodeAside(passage: Passage): Promise<StoredBlob> {
  return blobOf(passage, await promisify(zstdCompress)(passage.bytes, COMPRESSION))
}

export function bytesOf({ data, size }: Pick<StoredBlob, 'data' | 'size'>): Buffer {
  return zstdDecompressSync(data, { chunkSize: size + constants.Z_MIN_CHUNK })
}

export function passageOf(blob: StoredBlob): Passage {
  const notes = blob.notes ? JSON.parse(zstdDecompressSync(blob.notes).toString()) : { marks: [], stderr: [] }
  return { start: blob.start, line: blob.line, bytes: bytesOf(blob), ...notes }
}

function blobOf({ start, line, bytes, marks, stderr }: Passage, data: Buffer): StoredBlob {
  const notes = marks.length || stderr.length ? zstdCompressSync(JSON.stringify({ marks, stderr }), COMPRESSION) : null
  return { start, line, size: bytes.length, markers: marks.length, notes, data }
}
