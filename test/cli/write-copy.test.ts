import { Writable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { writeCopy } from '../../src-main/cli/write-copy.ts'

test('a reader that lags gets each chunk as it was, whatever its size', async () => {
  const read = []
  const out = new Writable({
    async write(bytes, _, done) {
      for (let turn = 0; turn < 3; turn++) await setImmediate()
      read.push(Buffer.from(bytes))
      done()
    },
  })
  const source = Buffer.alloc(200_000)
  const written = []
  for (let turn = 0; turn < 40; turn++) {
    const bytes = source.fill(turn).subarray(0, [65_536, 10, 30_000, 200_000, 131_072][turn % 5])
    written.push(Buffer.from(bytes))
    writeCopy(out, bytes)
    await setImmediate()
  }
  await finished(out.end())
  expect(Buffer.concat(read).equals(Buffer.concat(written))).toBe(true)
})
