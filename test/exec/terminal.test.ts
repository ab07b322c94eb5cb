import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Markers } from '../../src-main/exec/markers.ts'
import { openTerminal } from '../../src-main/exec/terminal.ts'
import { lastBytesArrive } from './slow-reader.ts'

test('the last bytes arrive however slow the reader is', async () => {
  expect(await lastBytesArrive(40)).toBe(40)
})

test.each([
  ['exit 7', 7],
  ['kill -9 $$', 137],
])('%s gives the status %i and adds no text', async (script, status) => {
  const chunks = []
  const terminal = await openTerminal({
    argv: ['sh', '-c', script],
    cwd: '/',
    env: process.env,
    onData: (bytes) => chunks.push(bytes),
  })
  expect(await terminal.exited).toBe(status)
  expect(chunks).toEqual([])
})

test('more input than a terminal holds arrives whole', async () => {
  let printed = ''
  const onData = (bytes) => (printed += bytes)
  const terminal = await openTerminal({
    argv: ['sh', '-c', 'echo "<$(wc -l | tr -d " ")>"'],
    cwd: '/',
    env: process.env,
    onData,
  })
  terminal.write('a line\n'.repeat(20_000))
  terminal.write('\x04')
  await terminal.drained()
  await terminal.exited
  expect(printed).toContain('<20000>')
})

test('markers come out the same for any chunking', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\n', '\x07', '\x1b', '\x1b]7770;', '\x1b[0m') })
  fc.assert(
    fc.property(
      fc.array(text, { minLength: 1 }),
      fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1 }),
      (texts, sizes) => {
        let seen = ''
        const markers = new Markers(
          (bytes) => (seen += bytes),
          (message) => (seen += `<${message}>`),
        )
        const bytes = Buffer.from(texts.map((each, index) => `${each}\x1b${markers.name}${index}\x07`).join(''))
        for (let at = 0, turn = 0; at < bytes.length; turn++) {
          const size = sizes[turn % sizes.length]
          markers.write(bytes.subarray(at, at + size))
          at += size
        }
        expect(seen).toBe(texts.map((each, index) => `${each}<${index}>`).join(''))
      },
    ),
    { seed: 1 },
  )
})
