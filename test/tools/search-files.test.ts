import { execFileSync } from 'node:child_process'
import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../support/temp.ts'
import { privateKey, workspaceWith } from './files/workspace.ts'

async function searchIn(files) {
  const test = await workspaceWith(files)
  const search = (pattern, more) => test.call('search_files', { pattern, ...more })
  const found = async (pattern, more) =>
    (await search(pattern, more)).result.matches.map(({ path, line, text }) => `${path}:${line}:${text}`)
  return { ...test, search, found }
}

test('finds masked lines, in the order of their paths', async () => {
  const { search } = await searchIn((key) => ({ 'b/c': `x\nuse ${key}`, a: '\ufeffuse it\r\n' }))
  const { result, labels } = await search('^use.*[t\\]]$')
  expect(result).toEqual({
    matches: [
      { path: 'a', line: 1, text: 'use it' },
      { path: 'b/c', line: 2, text: 'use [REDACTED]' },
    ],
    has_more: false,
  })
  expect(labels).toMatchObject([{ name: 'API_TOKEN' }])
})

test('a right guess at a part of a secret gets the same answer as a wrong one', async () => {
  const { search, key } = await searchIn((key) => ({ a: `token=${key}\n` }))
  const patterns = [
    (guess) => `token=${guess}`,
    (guess) => `token=(${guess}|\\[)`,
    (guess) => `token=${guess}|REDACTED`,
    (guess) => `token=${guess}|=\\[R`,
    (guess) => `token=${guess}|token=\\B`,
  ]
  for (const pattern of patterns) expect(await search(pattern(key.slice(0, 3)))).toEqual(await search(pattern('~~~')))
})

test('finds no line of a private key, and numbers the lines after it as the file does', async () => {
  const pem = privateKey()
  const lines = pem.split('\n')
  const { found } = await searchIn(() => ({ a: `${pem}after\n` }))
  expect(await found(lines[2].slice(0, 9), { literal: true })).toEqual([])
  expect(await found('after')).toEqual([`a:${lines.length}:after`])
  const all = (await found('.', { context: 2 })).join()
  for (const line of lines.slice(1, -2)) expect(all).not.toContain(line)
})

test('masks a secret that lies across two blocks of a big file', async () => {
  const { found } = await searchIn((key) => ({ a: `${'1234567\n'.repeat(262_141)}use ${key} here\nlast` }))
  expect(await found('use|last')).toEqual([
    expect.stringMatching(/^a:262142:use (\[REDACTED\])+ here$/),
    'a:262143:last',
  ])
})

test('cuts a long line around its match, after masking it', async () => {
  const { found } = await searchIn((key) => ({
    a: `${'é'.repeat(5000)} ${key}${' '.repeat(70)}needle${'.'.repeat(5000)}`,
  }))
  expect(await found('needle')).toEqual([expect.stringMatching(/^a:1:…é+ \[REDACTED\] +needle\.{200,400}…$/)])
})

test('gives context only from the file of the match', async () => {
  const { search } = await searchIn(() => ({ a: '1\n2\nx', b: '3\n4\n' }))
  expect((await search('[x]', { context: 1 })).result.matches).toEqual([
    { path: 'a', line: 2, text: '2', context: true },
    { path: 'a', line: 3, text: 'x' },
  ])
})

test('takes a glob, a path, plain text and any letter case', async () => {
  const { found } = await searchIn(() => ({ 'a.ts': 'F(x)', 'src/b.js': 'f(x) --help' }))
  expect(await found('f(x)', { literal: true })).toEqual(['src/b.js:1:f(x) --help'])
  expect(await found('f\\(', { ignore_case: true, glob: '*.ts' })).toEqual(['a.ts:1:F(x)'])
  expect(await found('--help', { path: 'src' })).toEqual(['src/b.js:1:f(x) --help'])
  expect(await found('(?i)f', { path: 'a.ts' })).toEqual(['a.ts:1:F(x)'])
})

test.each(['hit', '\\w{3}'])('%s skips what is ignored, binary, a pipe or behind a link', async (pattern) => {
  const files = { '.gitignore': 'b', '.a': 'hit', b: 'hit', c: 'hit\0', '.git/d': 'hit' }
  const { found, workspace } = await searchIn(() => files)
  const outside = tempFolder()
  writeFileSync(join(outside, 'e'), 'hit')
  symlinkSync(outside, join(workspace, 'link'))
  execFileSync('mkfifo', [join(workspace, 'pipe')])
  expect(await found(pattern)).toEqual(['.a:1:hit'])
  expect(await found(pattern, { include_ignored: true })).toEqual(['.a:1:hit', 'b:1:hit'])
})

test('stops at 200 matches, and says that there are more', async () => {
  const { search } = await searchIn(() => ({ a: 'x\n'.repeat(3_000_000) }))
  const { result } = await search('x')
  expect([result.matches.length, result.has_more]).toEqual([200, true])
})

test('says what is wrong with a pattern, a glob or a file', async () => {
  const { search } = await searchIn(() => ({ a: 'x\0' }))
  expect((await search('(x')).error).toContain('unclosed group')
  expect((await search('x', { glob: '{a' })).error).toContain('glob')
  expect((await search('x', { path: 'a' })).error).toContain('binary')
  expect((await search('x', { path: 'none' })).error).toBe('none does not exist.')
})
