import { Masker } from '../../src-main/masking/masker.ts'

export function maskerOf(values, options) {
  const masker = new Masker(options)
  for (const [at, value] of values.entries()) masker.add({ value, label: { name: `VALUE_${at}`, source: 'a test' } })
  return masker
}

/** Masks `input` in chunks whose sizes go round `sizes`. Half of the lists of sizes try a stream that reuses its memory. */
export function maskInChunks(masker, input, sizes, { complete = true, hold, encoding = 'utf8' } = {}) {
  const bytes = Buffer.from(input, encoding)
  const stream = masker.stream({ hold, reuse: sizes.length % 2 === 0 })
  const parts = []
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const size = sizes[turn % sizes.length]
    parts.push(Buffer.from(stream.write(bytes.subarray(at, at + size)).bytes))
    at += size
  }
  return Buffer.concat([...parts, stream.end(complete).bytes]).toString(encoding)
}
