import { expect, onTestFinished, test } from 'vitest'
import { Pipes } from '../../src-main/exec/pipes.ts'
import { relay } from '../../src-main/exec/relay.ts'
import { tempFolder } from '../support/temp.ts'

test('a full sink holds the child back, and still gets every byte', async () => {
  const pipes = new Pipes(tempFolder())
  onTestFinished(() => pipes.close())
  const size = 20_000_000
  const options = { cwd: '/', env: process.env, stdin: 'pipe', detached: true }
  const piped = await pipes.spawn(['head', '-c', String(size), '/dev/zero'], options)
  let full = false
  let total = 0
  let whileFull = 0
  const sink = {
    write(_stream, bytes) {
      total += bytes.length
      if (full) whileFull += bytes.length
      full = true
      return false
    },
    async drained() {
      await new Promise((resolve) => setTimeout(resolve))
      full = false
    },
  }
  expect(await relay(piped, sink)).toMatchObject({ exitCode: 0, held: false })
  expect(total).toBe(size)
  // Only what was left in the pipe when the child ended.
  expect(whileFull).toBeLessThan(500_000)
})
