import fc from 'fast-check'
import { expect, test } from 'vitest'
import { countNewlines } from '../../src-main/output/passage.ts'
import { glance, rowsAround } from '../../src-main/output/rows.ts'
import { random } from '../support/fakes.ts'
import { LABEL, numbered, openOutputs } from './open.ts'

const secret = random(24)

function allPages(outputs, id, limit) {
  const pages = [outputs.page(id, { limit })]
  while (pages.at(-1).has_more) pages.push(outputs.page(id, { offset: pages.at(-1).next_offset, limit }))
  return pages
}

test('counting line breaks by words agrees with counting by bytes', () => {
  const bytes = fc.array(fc.constantFrom(0x0a, 0x0b, 0x8a, 0x09, 0, 0xff, 0x80), { size: 'medium' })
  const plain = (values) => values.filter((value) => value === 0x0a).length
  const property = fc.property(bytes, (values) => countNewlines(Buffer.from(values)) === plain(values))
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('pages end with whole lines and add up to the output', async () => {
  const { keep, outputs } = openOutputs()
  const text = numbered(60_000)
  const pages = allPages(outputs, (await keep(text)).id)
  expect(pages.map((page) => page.text).join('') === text).toBe(true)
  expect(pages.every((page) => page.text.startsWith(`line ${page.line} `))).toBe(true)
  expect(pages.at(-1)).toMatchObject({ next_offset: text.length, total_bytes: text.length, complete: true })
})

test.each([
  [undefined, 30_000],
  [1001, 30_000],
  [1, 20],
  [5, 20],
])('with a limit of %s, a page of one line splits no character, colour code or marker', async (limit, repeats) => {
  const { keep, outputs } = openOutputs({ secrets: [secret] })
  const { id } = await keep(`é😀\x1b[31m"✓\x1b[0m ${secret} `.repeat(repeats))
  const pages = allPages(outputs, id, limit)
  expect(pages.map((page) => page.text).join('') === 'é😀"✓ [REDACTED] '.repeat(repeats)).toBe(true)
  for (const page of pages) {
    expect(page.text.replaceAll('[REDACTED]', '')).not.toMatch(/[[\]]/)
    expect(page.labels).toEqual(page.text.includes('[') ? [LABEL] : [])
    expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThan(22 * 1024)
  }
})

test('an offset inside a character starts at that character, and one past the end gives nothing', async () => {
  const { keep, outputs } = openOutputs()
  const { id } = await keep('a😀b')
  expect(outputs.page(id, { offset: 3 })).toMatchObject({ text: '😀b', offset: 1, next_offset: 6 })
  expect(outputs.page(id, { offset: 99 })).toMatchObject({ text: '', next_offset: 6, has_more: false })
  expect(outputs.page(id, { line: 2 })).toMatchObject({ text: '', has_more: false })
  expect(() => outputs.page(id, { offset: 0, line: 1 })).toThrow('either offset or line')
})

test('every line is found, also at the edges of blobs and after one that fills several', async () => {
  const { keep, outputs, db, textOf } = openOutputs()
  const { id } = await keep(numbered(50_000, (line) => `${line}:${'x'.repeat(line === 30_000 ? 900_000 : 10)}`))
  const edges = db.prepare('SELECT line FROM output_blobs WHERE line > 1').pluck().all()
  expect(edges.length).toBeGreaterThan(5)
  for (const line of [1, 2, 50_000, ...edges.flatMap((edge) => [edge - 1, edge, edge + 1])]) {
    expect(outputs.page(id, { line, limit: 8 })).toMatchObject({ line, text: `${line}:xxxxxxxx`.slice(0, 8) })
  }
  expect(textOf(id, 49_999, 60_000)).toBe('49999:xxxxxxxxxx\n50000:xxxxxxxxxx\n')
  expect(textOf(id, 2, 2)).toBe('2:xxxxxxxxxx\n')
})

test('an id works only in its own chat', async () => {
  const { keep, outputs } = openOutputs()
  const { id } = await keep('mine')
  expect(outputs.page(id, {}, 'chat').text).toBe('mine')
  expect(() => outputs.page(id, {}, 'other')).toThrow('Unknown output id')
  expect(() => outputs.info('out_nothing')).toThrow('Unknown output id "out_nothing"')
})

test('rows are the same from wherever they are read, and hold every byte once', async () => {
  const { keep, outputs } = openOutputs()
  const lengths = [0, 5, 2047, 2048, 2049, 5000, 80, 700_000, 0, 4096, 3]
  const lines = lengths.map((length) => 'aé😀'.repeat(length).slice(0, length).toWellFormed())
  const { id } = await keep(lines.join('\n'))
  const reader = outputs.reader(id)
  const all = rowsAround(reader, 0, 10_000)
  expect(lines.every((text, at) => text === all.flatMap((row) => (row.line === at + 1 ? row.text : [])).join(''))).toBe(
    true,
  )
  expect(Math.max(...all.map((row) => row.end - row.offset))).toBeLessThan(4200)
  for (const [at, row] of all.entries()) {
    expect(rowsAround(reader, at % 2 ? row.offset : row.end - 1, 2)).toEqual(all.slice(Math.max(at - 2, 0), at + 3))
  }
})

test('a row brings its colour, its stream and its marks', async () => {
  const { keep, outputs } = openOutputs({ secrets: [secret] })
  const { id } = await keep(['\x1b[31mone\r\ntwo\0\x1b[0m\n', ['stderr', `é \x1b[1m ${secret}\n`]])
  expect(rowsAround(outputs.reader(id), 11, 0)).toMatchObject([{ line: 2, text: '\x1b[31mtwo␀\x1b[0m', stderr: false }])
  expect(rowsAround(outputs.reader(id), 999, 0)).toMatchObject([{ stderr: true, marks: [{ ...LABEL, at: 3 }] }])
})

test('markers are found through the index', async () => {
  const { keep, outputs } = openOutputs({ secrets: [secret] })
  const text = numbered(90_000, (line) => (line % 40_000 ? `${line} [REDACTED] only as text` : secret))
  const { id } = await keep(text)
  const reader = outputs.reader(id)
  const first = reader.findMarker(0)
  const second = reader.findMarker(first + 1)
  expect([first, second]).toEqual([reader.findLine(40_000), reader.findLine(80_000)])
  expect(reader.findMarker(second + 1)).toBeUndefined()
})

test('a glance is all of a short output, and the ends of a long one', async () => {
  const { keep, outputs } = openOutputs()
  const linesOf = async (count) => glance(outputs.ends((await keep(numbered(count))).id)).map((row) => row.line)
  expect(await linesOf(0)).toEqual([])
  expect(await linesOf(16)).toHaveLength(16)
  expect(await linesOf(17)).toEqual([1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17])
  expect((await linesOf(99_999)).slice(3, 7)).toEqual([4, 5, 99_990, 99_991])
})
