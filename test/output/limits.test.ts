import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { plainBytes } from '../../src-main/output/export.ts'
import { random } from '../support/fakes.ts'
import { tempFolder } from '../support/temp.ts'
import { numbered, openOutputs } from './open.ts'

const MiB = 1024 * 1024
const noise = (count) => numbered(count, (line) => `${line} ${randomBytes(30).toString('base64')}`)

test('past the limit of one output, the head and the last MiB are kept, with true totals and line numbers', async () => {
  const { keep, outputs } = openOutputs({ limits: { oneOutput: MiB, allOutputs: Infinity } })
  const text = numbered(300_000)
  const { id, preview } = await keep(text)
  const { droppedBytes } = outputs.info(id)
  expect(preview).toMatchObject({ total_bytes: text.length, total_lines: 300_000, complete: false })
  expect(preview.output).toMatch(/line 300000 of the log\n$/)
  expect(preview.note).toContain(`${droppedBytes.toLocaleString('en')} of its`)

  const kept = [...outputs.lines(id)]
  expect(kept.every(({ start, bytes }) => text.startsWith(bytes.toString(), start))).toBe(true)
  expect(kept.reduce((sum, { bytes }) => sum + bytes.length, droppedBytes)).toBe(text.length)
  const tail = outputs.page(id, { offset: 2 * MiB })
  expect(tail.offset).toBeLessThanOrEqual(text.length - MiB)
  expect(tail.text.startsWith(`line ${tail.line} `)).toBe(true)
  expect(tail.note).toContain('were not kept')
  expect(outputs.page(id, { line: 150_000 }).offset).toBe(tail.offset)
  expect(outputs.page(id, { line: 299_999 }).text).toBe('line 299999 of the log\nline 300000 of the log\n')
  expect(Buffer.concat([...plainBytes(kept)]).includes('bytes were not kept …]\n')).toBe(true)
})

test('an output whose head and tail meet is complete', async () => {
  const { keep, textOf } = openOutputs({ limits: { oneOutput: MiB, allOutputs: Infinity } })
  const text = numbered(70_000)
  const { id, preview } = await keep(text)
  expect(preview.complete).toBe(true)
  expect(textOf(id) === text).toBe(true)
})

test('past the limit of all outputs, the oldest unpinned one shrinks to its preview and says so', async () => {
  const { keep, outputs, path } = openOutputs({ limits: { oneOutput: Infinity, allOutputs: 3.5 * MiB } })
  const pinned = await keep(noise(30_000))
  outputs.pin(pinned.id, true)
  const oldest = await keep(noise(30_000))
  await keep(noise(30_000))
  await keep(noise(30_000))

  expect(outputs.list().map(({ loss }) => loss)).toEqual([null, null, 'shrunk', null])
  const { total_bytes, total_lines, output } = oldest.preview
  const head = outputs.page(oldest.id, {})
  const tail = outputs.page(oldest.id, { offset: head.next_offset })
  expect(head).toMatchObject({ total_bytes, total_lines, complete: false, note: expect.stringContaining('shrunk') })
  expect(output.replace(/\[….*\n/, '')).toBe(head.text + tail.text)
  expect(tail.text.startsWith(`${tail.line} `)).toBe(true)
  expect(statSync(path).size).toBeLessThan(3.5 * MiB)
})

test('deleting gives the disk space back', async () => {
  const { keep, outputs, path } = openOutputs()
  const onDisk = () => statSync(path).size + statSync(`${path}-wal`).size
  const [big, other, small] = [await keep(noise(100_000)), await keep('x', { chatId: 'other' }), await keep('y')]
  expect(onDisk()).toBeGreaterThan(3 * MiB)
  await outputs.delete(big.id)
  expect(onDisk()).toBeLessThan(MiB / 4)
  expect(outputs.list().map(({ id }) => id)).toEqual([small.id, other.id])

  const running = outputs.open({ chatId: 'chat', command: 'serve' })
  await expect(outputs.delete(running.id)).rejects.toThrow('still running')
  await outputs.deleteChat('chat')
  expect(outputs.list().map(({ id }) => id)).toEqual([other.id])
})

test('a full disk keeps the preview, and says what was not saved', async () => {
  const { keep, outputs, db, textOf } = openOutputs()
  db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true }) + 200}`)
  const text = `${noise(100_000)}the final error\n`
  const { id, preview } = await keep(text)
  expect(preview).toMatchObject({ total_bytes: text.length, complete: false })
  expect(preview.output).toMatch(/^1 .*the final error\n$/s)
  const saved = textOf(id)
  expect(saved.length).toBeGreaterThan(MiB / 2)
  expect(text.startsWith(saved)).toBe(true)
  expect(preview.note).toContain(`${(text.length - saved.length).toLocaleString('en')} of its`)
  expect(outputs.info(id)).toMatchObject({ status: 'exited', loss: 'disk' })
})

// Only Linux can give a test a small disk of its own without privileges.
test.runIf(process.platform === 'linux')('a flood leaves room on a small disk for its tail and its ending', () => {
  const [folder, flood] = [tempFolder(), join(import.meta.dirname, 'flood.ts')]
  const disk = ['--dev-bind', '/', '/', '--size', String(17 * MiB), '--tmpfs', folder]
  const printed = execFileSync('bwrap', [...disk, process.execPath, flood, folder, random(32), '400000'])
  const { info, lastLine } = JSON.parse(printed)
  expect(info).toMatchObject({ status: 'exited', loss: 'disk', totalLines: 400_000, complete: false })
  expect(lastLine).toBe('400000 [REDACTED]\n')
})

test('a command runs and has its preview when nothing at all can be written', async () => {
  const { keep, outputs, db } = openOutputs()
  db.pragma('query_only = ON')
  const { id, preview } = await keep('hello\n')
  expect(preview).toMatchObject({
    output: 'hello\n',
    complete: false,
    note: expect.stringContaining('6 of its 6 bytes'),
  })
  expect(outputs.page(id, {})).toMatchObject({ text: '', has_more: false, note: preview.note })
  expect(outputs.ends(id).tail.bytes.toString()).toBe('hello\n')
})
