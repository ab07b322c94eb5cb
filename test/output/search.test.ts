import { expect, test } from 'vitest'
import { BLOB_BYTES } from '../../src-main/output/blobs.ts'
import { numbered, openOutputs } from './open.ts'

async function searchable(text) {
  const opened = openOutputs()
  const { id } = await opened.keep(text)
  const start = (pattern, { regex = false, ignoreCase = false, signal = undefined, ...range } = {}) =>
    opened.outputs.search(id, { query: { pattern, regex, ignoreCase }, ...range }, signal)
  async function find(...args) {
    const reports = await Array.fromAsync(start(...args))
    return { reports, count: reports.at(-1)?.count, matches: reports.flatMap((report) => report.matches) }
  }
  return { ...opened, id, start, find }
}

test('matches are reported as they are found, with a count of all', async () => {
  const { find } = await searchable(numbered(500_000))
  const { reports, count, matches } = await find('00000 of')
  expect(matches.map(({ line, text }) => [line, text])).toEqual(
    [1, 2, 3, 4, 5].map((n) => [n * 100_000, `line ${n}00000 of the log`]),
  )
  expect(count).toBe(5)
  expect(reports[0].count).toBeLessThan(5)
  expect(reports.at(-1).share).toBe(1)

  const some = await find('line', { skip: 300_000, limit: 2 })
  expect([some.count, ...some.matches.map(({ line }) => line)]).toEqual([500_000, 300_001, 300_002])
})

test('text is text, a regular expression sees one line, and case can be ignored', async () => {
  const { find } = await searchable('a.c a.c\r\nabc\nÉTÉ Error\n\nlast')
  const lines = async (...args) => (await find(...args)).matches.map(({ line }) => line)
  const found = await Promise.all([
    lines('a.c'),
    lines('^a.c$|c$', { regex: true }),
    lines('c\\s+abc', { regex: true }),
    lines('^$', { regex: true }),
    lines('error'),
    lines('error', { ignoreCase: true }),
    lines('été', { ignoreCase: true }),
    lines('last'),
  ])
  expect(found).toEqual([[1], [1, 2], [], [4], [], [3], [3], [5]])
})

test.each([false, true])('colour does not hide a match, and its offset is exact (regex: %s)', async (regex) => {
  const { find, bytesOf, id } = await searchable('é\x1b[1mx\n\x1b[32mgrün \x1b[31mfä\x1b[0mil!\n')
  const { matches } = await find(regex ? 'f.il' : 'fäil', { regex })
  expect(matches).toMatchObject([{ line: 2, found: 'fäil', text: 'grün fäil!' }])
  expect(bytesOf(id).subarray(matches[0].offset).toString()).toBe('fä\x1b[0mil!\n')
})

test('in one huge line, each match is found once, also across two blobs', async () => {
  const needle = `<${'n'.repeat(200)}>`
  const offsets = [5, BLOB_BYTES - 150, 2 * BLOB_BYTES + 500, 900_000]
  const line = Buffer.alloc(1_000_000, '.')
  for (const offset of offsets) line.write(needle, offset)
  const { matches } = await (await searchable(line)).find(needle)
  expect(matches.map(({ offset, line }) => [offset, line])).toEqual(offsets.map((offset) => [offset, 1]))
  expect(matches.every(({ text }) => text.includes(needle) && text.length <= 2048)).toBe(true)
})

test('a pattern that never ends blocks nothing and can be cancelled', async () => {
  const { start, find } = await searchable(`${'a'.repeat(60)}!\n`)
  const cancel = new AbortController()
  const endless = start('(a+)+$', { regex: true, signal: cancel.signal }).next()
  expect((await find('!')).count).toBe(1)
  cancel.abort()
  await expect(endless).rejects.toThrow('aborted')
})

test('a broken pattern is named', async () => {
  await expect((await searchable('text')).find('a(', { regex: true })).rejects.toThrow(
    'The pattern is not a valid regular expression: Unterminated group.',
  )
})
