import { randomBytes } from 'node:crypto'
import { expect, onTestFinished, test, vi } from 'vitest'
import { byStream } from '../../src-main/output/passage.ts'
import { random } from '../support/fakes.ts'
import { LABEL, numbered, openOutputs } from './open.ts'

const secret = random(24)
const [first, second] = [secret.slice(0, 10), secret.slice(10)]
const short = random(6)

test('a short output is its own preview, with totals and labels beside it', async () => {
  const { keep } = openOutputs({ secrets: [secret] })
  const { id, preview } = await keep(['one\nkey: ', first, `${second}\nthree`])
  expect(preview).toEqual({
    output: 'one\nkey: [REDACTED]\nthree',
    output_id: id,
    total_bytes: 25,
    total_lines: 3,
    complete: true,
    labels: [LABEL],
  })
})

test('an empty output has no lines', async () => {
  const { keep, outputs } = openOutputs()
  const { id, preview } = await keep([])
  expect(preview).toMatchObject({ output: '', total_bytes: 0, total_lines: 0, complete: true })
  expect(outputs.page(id, {})).toMatchObject({ text: '', next_offset: 0, has_more: false })
})

test('the command is masked, and colour is kept for people only', async () => {
  const { keep, outputs, textOf } = openOutputs({ secrets: [secret] })
  const { id, preview } = await keep('\x1b[31mred\x1b[0m\n', { command: `curl ${secret}` })
  expect(outputs.info(id).command).toBe('curl [REDACTED]')
  expect(preview.output).toBe('red\n')
  expect(textOf(id)).toBe('\x1b[31mred\x1b[0m\n')
})

test.each([
  ['a backspace', 'x\b'],
  ['an erase', '\x1b[K'],
  ['a title', '\x1b]0;title\x07'],
  ['a bell', '\x07'],
  ['a hidden cursor', '\x1b[?25l'],
  ['colour', '\x1b[1;31m'],
])('%s inside a secret does not let it through', async (_name, between) => {
  const { keep } = openOutputs({ secrets: [secret, short] })
  const { preview } = await keep(`a ${first}${between}${second} b ${short.slice(0, 3)}${between}${short.slice(3)} c\n`)
  expect(preview.output).toBe('a [REDACTED] b [REDACTED] c\n')
})

/** Makes the time between writes stand still, unless the test moves it. */
function stopClock() {
  vi.useFakeTimers({ toFake: ['performance'] })
  onTestFinished(() => void vi.useRealTimers())
}

test.each([
  ['a deliberate half line comes first', 'Building… ', 'ok\n', 'Building… \nwarning\nok\n'],
  ['a line that a buffer cut stays whole', `${'a\n'.repeat(2047)}ha`, 'lf\n', `${'a\n'.repeat(2047)}warning\nhalf\n`],
  ['a progress bar still collapses', '\r1%', '\r2%\n', 'warning\n2%\n'],
  ['a secret is still masked', `key ${first}`, `${second}\n`, 'key \nwarning\n[REDACTED]\n'],
])('when stderr speaks in a pause of stdout, %s', async (_name, before, after, kept) => {
  stopClock()
  const capture = openOutputs({ secrets: [secret] }).outputs.open({ chatId: 'chat', command: 'make' })
  capture.write('stdout', Buffer.from(before))
  vi.advanceTimersByTime(100)
  capture.write('stderr', Buffer.from('warning\n'))
  capture.write('stdout', Buffer.from(after))
  expect((await capture.end({ exitCode: 0 })).output).toBe(kept)
})

test('stdout and stderr are masked apart, kept in the order of their lines, and never share one', async () => {
  stopClock()
  const { keep, outputs } = openOutputs({ secrets: [secret, short] })
  const { id } = await keep([
    `out\n${first}`,
    ['stderr', 'noise\n'],
    `${second}\n${short.slice(0, 3)}`,
    ['stderr', short.slice(3)],
  ])
  const [passage] = outputs.lines(id)
  expect([...byStream(passage)].map(([stream, { bytes }]) => [stream, bytes.toString()])).toEqual([
    ['stdout', 'out\n'],
    ['stderr', 'noise\n'],
    ['stdout', `[REDACTED]\n${short.slice(0, 3)}\n`],
    ['stderr', short.slice(3)],
  ])
})

test('only an incomplete capture hides the start of a secret at its end', async () => {
  const { keep } = openOutputs({ secrets: [secret] })
  const printed = `got ${secret.slice(0, 5)}`
  expect((await keep(printed)).preview.output).toBe(printed)
  const { preview } = await keep(printed, { ending: { exitCode: null, cut: 'timeout' } })
  expect(preview).toMatchObject({ output: 'got [REDACTED]', complete: false, note: expect.stringContaining('time') })
  const held = await keep(printed, { ending: { exitCode: 0, held: true } })
  expect(held.preview.output).toBe('got [REDACTED]')
  const killed = await keep(printed, { ending: { exitCode: null, signal: 'SIGKILL' } })
  expect(killed.preview).toMatchObject({ output: 'got [REDACTED]', note: expect.stringContaining('SIGKILL') })
})

test('a prompt shows and is saved at once, but not the start of a secret', async () => {
  const { outputs, db, events } = openOutputs({ secrets: [secret] })
  const capture = outputs.open({ chatId: 'chat', command: 'ask' })
  capture.write('stdout', Buffer.from('Hello\nContinue? '))
  expect(capture.preview()).toMatchObject({ output: 'Hello\nContinue? ', total_lines: 2, complete: false })
  await vi.waitFor(() => expect(db.prepare('SELECT total_bytes FROM outputs').pluck().get()).toBe(16))
  expect(events).toEqual([capture.id, capture.id])

  capture.write('stdout', Buffer.from(first))
  expect(outputs.page(capture.id, {})).toMatchObject({ text: 'Hello\nContinue? ', next_offset: 6, has_more: false })
})

test('20,000 redraws show live and collapse to the last', async () => {
  const { outputs } = openOutputs()
  const capture = outputs.open({ chatId: 'chat', command: 'download' })
  for (let step = 1; step <= 20_000; step++) {
    capture.write('stderr', Buffer.from(`\r${step} of 20000`))
    if (step === 777) expect(outputs.page(capture.id, {}).text).toBe('777 of 20000')
  }
  capture.write('stderr', Buffer.from('\ndone\n'))
  expect(await capture.end({ exitCode: 0 })).toMatchObject({ output: '20000 of 20000\ndone\n', total_bytes: 20 })
})

test('a model is told when lines of stdout were taken for redraws', async () => {
  const { preview } = await openOutputs().keep('a,1\rb,2\rc,3\r')
  expect(preview).toMatchObject({ output: 'c,3', note: expect.stringContaining('2 lines that ended in CR') })
})

test('a preview leaves room for what its caller adds', async () => {
  const { preview } = await openOutputs().keep(numbered(5000), { reserve: 10_000 })
  expect(JSON.stringify(preview).length).toBeLessThan(12_000)
})

test('onData gets the bytes masked and otherwise unchanged', async () => {
  const { keep } = openOutputs({ secrets: [secret] })
  const seen = { stdout: '', stderr: '' }
  const onData = (stream, bytes) => {
    seen[stream] += bytes
  }
  await keep([`1%\r2%\x1b[K ${first}`, ['stderr', 'oops\r\n'], `${second} end`], { onData })
  expect(seen).toEqual({ stdout: '1%\r2%\x1b[K [REDACTED] end', stderr: 'oops\r\n' })
})

test.each([
  ['lines', () => numbered(200_000)],
  ['one line', () => 'é✓😀'.repeat(300_000)],
  ['quotes and line breaks', () => '"\\\n'.repeat(100_000)],
  ['colour', () => numbered(50_000, (line) => `\x1b[38;2;1;2;3m${line}\x1b[0m`)],
])('the preview of %s is its head and tail in 24 KiB', async (_name, make) => {
  const { keep } = openOutputs()
  const text = `start ${make()} end`
  const { preview } = await keep(text)
  expect(Buffer.byteLength(JSON.stringify(preview))).toBeLessThan(22 * 1024)
  expect(preview.output).toMatch(/^start .*\n\[… [\d,]+ bytes left out, .* …\]\n.* end$/s)
  expect(preview.output).not.toMatch(/[\ufffd␛]/)
  expect(preview).toMatchObject({ total_bytes: Buffer.byteLength(text), total_lines: text.split('\n').length })
  expect(preview.complete).toBe(true)
})

test('binary output is kept byte for byte, and its preview is short and says so', async () => {
  const { keep, bytesOf } = openOutputs()
  const data = Buffer.concat([Buffer.from('\x7fELF\0'), randomBytes(1_000_000)])
  const { id, preview } = await keep(data)
  expect(bytesOf(id).equals(data)).toBe(true)
  expect(preview.note).toContain('binary')
  expect(preview.output).toMatch(/^.ELF␀/)
  expect(preview.output.length).toBeLessThan(2500)
})

test('invalid UTF-8 is kept, and read as replacement characters', async () => {
  const { keep, bytesOf } = openOutputs()
  const data = Buffer.from('caf\xe9\n', 'latin1')
  const { id, preview } = await keep(data)
  expect(bytesOf(id)).toEqual(data)
  expect(preview.output).toBe('caf\ufffd\n')
})

test('a flood is told to wait until the compressor has caught up', async () => {
  stopClock()
  const { outputs } = openOutputs()
  const capture = outputs.open({ chatId: 'chat', command: 'flood' })
  const chunk = Buffer.from(numbered(3000))
  let written = chunk.length
  while (capture.write('stdout', chunk)) written += chunk.length
  expect(written).toBeLessThan(4 * 1024 * 1024)
  await capture.drained()
  expect(capture.write('stdout', chunk)).toBe(true)
  expect((await capture.end({ exitCode: 0 })).total_bytes).toBe(written + chunk.length)
})

test('a flood that keeps nothing still lets the event loop turn', async () => {
  const capture = openOutputs().outputs.open({ chatId: 'chat', command: 'spin' })
  const redraws = Buffer.from('\rworking'.repeat(8000))
  while (capture.write('stdout', redraws));
  let turned = false
  setImmediate(() => {
    turned = true
  })
  await capture.drained()
  expect(turned).toBe(true)
})

test('when masking throws, the rest is withheld', async () => {
  const { keep } = openOutputs()
  const hold = () => {
    throw new Error('broken')
  }
  const { preview } = await keep(['fine\n', `ghp_${random(36)}\n`, 'later\n'], { hold })
  expect(preview).toMatchObject({ output: 'fine\n', complete: false, note: expect.stringContaining('withheld') })
})
