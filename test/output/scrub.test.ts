import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { BLOB_BYTES } from '../../src-main/output/blobs.ts'
import { rowsAround } from '../../src-main/output/rows.ts'
import { decodeOutputs } from '../support/decode-outputs.ts'
import { random } from '../support/fakes.ts'
import { maskerOf, numbered, openOutputs } from './open.ts'

const known = random(24)
const late = random(160)
const count = (outputs, value = late) => outputs.scrubbable.count(maskerOf(value), new AbortController().signal)
const scrub = (outputs, progress = () => {}) => outputs.scrubbable.scrub(maskerOf(late), progress)

test('a value leaves the text and the command, and the rest keeps its lines, streams, labels and pin', async () => {
  const { keep, outputs, textOf, db } = openOutputs({ secrets: [known] })
  const clean = await keep('nothing here\n')
  const { id } = await keep([`a ${late} b\n`, numbered(30_000), ['stderr', `${late} ${known}\n`], 'end'], {
    command: `login ${late}`,
  })
  outputs.pin(id, true)
  const untouched = db.prepare('SELECT copy FROM outputs WHERE id = ?').pluck().bind(clean.id)
  const copy = untouched.get()
  expect(await count(outputs)).toBe(3)

  const shares = []
  await scrub(outputs, (share) => shares.push(share))
  const text = `a [REDACTED] b\n${numbered(30_000)}[REDACTED] [REDACTED]\nend`
  expect(textOf(id) === text).toBe(true)
  expect(outputs.info(id)).toMatchObject({ command: 'login [REDACTED]', pinned: true, complete: true })
  expect(outputs.info(id)).toMatchObject({ totalBytes: text.length, totalLines: 30_003 })
  expect(rowsAround(outputs.reader(id), text.length - 5, 0)).toMatchObject([
    { line: 30_002, stderr: true, marks: [{ at: 0 }, { at: 11 }] },
  ])
  expect(shares).toEqual(shares.toSorted((a, b) => a - b))
  expect(untouched.get()).toBe(copy)
  expect(await count(outputs)).toBe(0)
})

test('a value that spans two blobs leaves no old bytes in the file or its log', async () => {
  const { keep, outputs, db, path, textOf } = openOutputs()
  const filler = (size) => randomBytes(size).toString('hex').slice(0, size)
  const [before, after] = [`${filler(BLOB_BYTES - 150)} `, ` ${filler(5000)}`]
  const { id } = await keep(before + late + after)
  const blobs = db.prepare('SELECT start, data FROM output_blobs').all()
  expect(blobs[1].start).toBeGreaterThan(before.length)
  expect(blobs[1].start).toBeLessThan(before.length + late.length)
  // The compressed bytes that hold the value: the end of one blob and the start of the next.
  const old = [blobs[0].data.subarray(-60, -20), blobs[1].data.subarray(60, 100)]
  const left = () => old.filter((bytes) => [path, `${path}-wal`].some((file) => readFileSync(file).includes(bytes)))
  expect(left()).toHaveLength(2)

  expect(await count(outputs)).toBe(1)
  await scrub(outputs)
  expect(textOf(id) === `${before}[REDACTED]${after}`).toBe(true)
  // The filler beside the value can compress to the same bytes in the new copy.
  const current = Buffer.concat(db.prepare('SELECT data FROM output_blobs').pluck().all())
  expect(left().filter((bytes) => !current.includes(bytes))).toEqual([])
})

test('an output with a gap keeps it', async () => {
  const { keep, outputs } = openOutputs({ limits: { oneOutput: BLOB_BYTES, allOutputs: Infinity } })
  const { id } = await keep([`${late}\n`, numbered(150_000), `${late}\n`])
  const { droppedBytes } = outputs.info(id)
  await scrub(outputs)
  expect(outputs.info(id)).toMatchObject({ droppedBytes, loss: 'limit', totalLines: 150_002 })
  expect(outputs.page(id, { line: 150_001 }).text).toBe('line 150000 of the log\n[REDACTED]\n')
})

test('a command that is still running is scrubbed, and loses nothing that it prints meanwhile', async () => {
  const { outputs, textOf, db } = openOutputs()
  const capture = outputs.open({ chatId: 'chat', command: 'serve' })
  let printed = ''
  const print = (text) => {
    printed += text
    capture.write('stdout', Buffer.from(text))
  }
  print(`${late}\n${numbered(40_000)}`)
  await scrub(outputs, () => print('meanwhile\n'))
  expect(decodeOutputs(db).some((bytes) => bytes.includes(late))).toBe(false)
  print('after\n')
  const preview = await capture.end({ exitCode: 0 })
  expect(preview.output).toMatch(/^\[REDACTED\]\n.*meanwhile\nafter\n$/s)
  expect(textOf(capture.id) === printed.replace(late, '[REDACTED]')).toBe(true)
  expect(outputs.info(capture.id).complete).toBe(true)
})

test('an output that another process is writing is left whole, and the scrub says so', async () => {
  const { outputs, folder, textOf } = openOutputs()
  const capture = openOutputs({ folder }).outputs.open({ chatId: 'chat', command: 'serve' })
  capture.write('stdout', Buffer.from(`${late}\n`))
  capture.save()
  await expect(scrub(outputs)).rejects.toThrow('still running')
  capture.write('stdout', Buffer.from('more\n'))
  await capture.end({ exitCode: 0 })
  await scrub(outputs)
  expect(textOf(capture.id)).toBe('[REDACTED]\nmore\n')
})

test('a scrub that fails halfway leaves the output whole, and can be done again', async () => {
  const { keep, outputs, textOf, db } = openOutputs()
  const text = `${late}\n${numbered(80_000)}`
  const { id } = await keep(text)
  const failing = (share) => {
    if (share > 0.8) throw new Error('cut')
  }
  await expect(scrub(outputs, failing)).rejects.toThrow('cut')
  expect(textOf(id) === text).toBe(true)
  await scrub(outputs)
  expect(textOf(id) === text.replace(late, '[REDACTED]')).toBe(true)
  expect(db.prepare('SELECT count(*) FROM outputs').pluck().get()).toBe(1)
})
