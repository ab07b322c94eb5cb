/** Room for what a pipe holds, and for the bytes that masking adds or releases. */
const BUFFER_BYTES = 128 * 1024

/** Smaller chunks get memory of their own size, because thousands of them may be waiting for a slow reader. */
const SMALLEST_RECYCLED = BUFFER_BYTES / 8

const spare: Buffer[] = []

/** Writes bytes that the caller is about to overwrite. The copies share a few buffers, so that a flood makes no garbage. */
export function writeCopy(out: NodeJS.WritableStream, bytes: Buffer): void {
  if (bytes.length < SMALLEST_RECYCLED || bytes.length > BUFFER_BYTES) {
    out.write(Buffer.from(bytes))
    return
  }
  const buffer = spare.pop() ?? Buffer.allocUnsafeSlow(BUFFER_BYTES)
  out.write(buffer.subarray(0, bytes.copy(buffer)), () => spare.push(buffer))
}
