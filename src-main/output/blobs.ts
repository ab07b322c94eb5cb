// A blob is a passage as SQLite keeps it.
import { promisify } from 'node:util'
import {
  constants,
  createZstdCompress,
  type ZstdCompress,
  type ZstdOptions,
  zstdCompressSync,
  zstdDecompress,
  zstdDecompressSync,
} from 'node:zlib'
import type { StoredBlob } from '../store/outputs.ts'
import type { Passage } from './passage.ts'

/** Large enough to compress well, and small enough to decode in a fraction of a millisecond. */
export const BLOB_BYTES = 256 * 1024

const LEVEL_1 = { [constants.ZSTD_c_compressionLevel]: 1 }

export function encode(passage: Passage): StoredBlob {
  return blobOf(passage, zstdCompressSync(passage.bytes, { params: LEVEL_1 }))
}

/** Compresses blobs on other threads. It reuses its compressors, since making one costs as much as a blob does. */
export class Encoder {
  readonly #idle: ZstdCompress[] = []

  async encode(passage: Passage): Promise<StoredBlob> {
    // Each write ends a frame, and gives its result in one trip to the thread pool, or two where the buffer runs out.
    const options = {
      params: LEVEL_1,
      flush: constants.ZSTD_e_end,
      chunkSize: BLOB_BYTES,
      highWaterMark: 2 * BLOB_BYTES,
    }
    const compressor = this.#idle.pop() ?? createZstdCompress(options)
    await new Promise((resolve, reject) => compressor.once('error', reject).write(passage.bytes, resolve))
    const data: Buffer = compressor.read(compressor.readableLength)
    this.#idle.push(compressor.removeAllListeners('error'))
    return blobOf(passage, data)
  }

  close(): void {
    for (const compressor of this.#idle.splice(0)) compressor.close()
  }
}

/** With room for all of the bytes, decoding takes one step and no copy. */
const roomFor = (size: number): ZstdOptions => ({ chunkSize: size + constants.Z_MIN_CHUNK })

/** Decodes on another thread. */
export function bytesOf({ data, size }: StoredBlob): Promise<Buffer> {
  return promisify(zstdDecompress)(data, roomFor(size))
}

export function passageOf(blob: StoredBlob): Passage {
  const notes = blob.notes ? JSON.parse(zstdDecompressSync(blob.notes).toString()) : { marks: [], stderr: [] }
  return { start: blob.start, line: blob.line, bytes: zstdDecompressSync(blob.data, roomFor(blob.size)), ...notes }
}

function blobOf({ start, line, bytes, marks, stderr }: Passage, data: Buffer): StoredBlob {
  const notes =
    marks.length || stderr.length ? zstdCompressSync(JSON.stringify({ marks, stderr }), { params: LEVEL_1 }) : null
  return { start, line, size: bytes.length, markers: marks.length, notes, data }
}
