import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { random } from '../support/fakes.ts'
import { privateKey, workspaceWith } from './files/workspace.ts'

async function pagesOf(call, path, limit) {
  const pages = []
  for (let page = { next_offset: 0, has_more: true }; page.has_more; pages.push(page.text)) {
    page = (await call('read_file', { path, offset: page.next_offset, limit })).result
  }
  return pages
}

test('masks a file and says what each marker stands for', async () => {
  const { call } = await workspaceWith((key) => ({ 'a.conf': `port 80\nauth ${key}\n` }))
  const { result, labels } = await call('read_file', { path: 'a.conf' })
  expect(result).toEqual({ text: 'port 80\nauth [REDACTED]\n', next_offset: 54, has_more: false, total_bytes: 54 })
  expect(labels).toMatchObject([{ name: 'API_TOKEN' }])
})

test.each([1, 2, 7, 50])('pages of %i bytes split no character and no secret', async (limit) => {
  const { call } = await workspaceWith((key) => ({ a: `é😀 ${key} 中\r\nend` }))
  expect((await pagesOf(call, 'a', limit)).join('')).toBe('é😀 [REDACTED] 中\r\nend')
})

test('shows nothing of a secret from any offset inside it', async () => {
  const { call } = await workspaceWith((key) => ({ a: `${key}!` }))
  for (let offset = 0; offset < 40; offset++) {
    expect((await call('read_file', { path: 'a', offset, limit: 1 })).result.text).toBe('[REDACTED]')
  }
})

test('shows no line of a private key deep inside a big file', async () => {
  const pem = privateKey()
  const { call } = await workspaceWith(() => ({ a: `${'filler line\n'.repeat(300_000)}${pem}after\n` }))
  const { result } = await call('read_file', { path: 'a', line: 300_003 })
  expect(result.text).toMatch(/^\[REDACTED\][\s\S]*after\n$/)
  for (const line of pem.split('\n').slice(1, -2)) expect(result.text).not.toContain(line)
})

test('holds a token that it finds by shape on the page, and none from around the page', async () => {
  const { call } = await workspaceWith(() => ({ a: `ghp_${random(36)}\nghp_${random(36)}\n` }))
  const { labels } = await call('read_file', { path: 'a', line: 2 })
  expect(labels).toEqual([expect.objectContaining({ claim: expect.any(String), handle: expect.any(String) })])
})

test('reads a range of lines', async () => {
  const { call } = await workspaceWith(() => ({ a: '\ufeff1\n2\n3\n4' }))
  expect((await call('read_file', { path: 'a', lines: 1 })).result.text).toBe('1\n')
  expect((await call('read_file', { path: 'a', line: 2, lines: 2 })).result).toMatchObject({
    text: '2\n3\n',
    has_more: true,
  })
  expect((await call('read_file', { path: 'a', line: 9 })).error).toBe('a ends before line 9.')
  expect((await call('read_file', { path: 'a', offset: 99 })).error).toBe('a has only 10 bytes.')
})

test.each([
  ['one long line', '中'.repeat(30_000)],
  ['text that JSON escapes', '\x01"\\'.repeat(10_000)],
  ['an empty file', ''],
])('every page of %s fits what a model gets', async (_what, content) => {
  const { call } = await workspaceWith(() => ({ a: content }))
  const pages = await pagesOf(call, 'a', 1_000_000)
  expect(pages.join('')).toBe(content)
  for (const page of pages) expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThan(24 * 1024)
})

test('reads text that is not valid UTF-8, and says so', async () => {
  const { call } = await workspaceWith((key) => ({ a: Buffer.from(`caf\xe9 ${key}`, 'latin1') }))
  const { result } = await call('read_file', { path: 'a' })
  expect(result).toMatchObject({ text: 'caf\ufffd [REDACTED]', note: expect.stringContaining('UTF-8') })
})

test('reads a file under /proc, whose size is given as 0', async ({ skip }) => {
  skip(process.platform !== 'linux', 'Only Linux has /proc.')
  const { call } = await workspaceWith()
  expect((await call('read_file', { path: '/proc/version' })).result.text).toContain('Linux')
})

test('names what is wrong with anything that is not a text file', async () => {
  const { call, workspace } = await workspaceWith((key) => ({ wide: Buffer.from(key, 'utf16le'), 'folder/a': '' }))
  execFileSync('mkfifo', [join(workspace, 'pipe')])
  const errorOf = async (path) => (await call('read_file', { path, limit: 1 })).error
  expect(await errorOf('wide')).toContain('binary or UTF-16')
  expect(await errorOf('folder')).toContain('is a folder')
  expect(await errorOf('pipe')).toContain('is a named pipe')
  expect(await errorOf('/dev/zero')).toContain('is a device')
  expect(await errorOf('nothing')).toBe('nothing does not exist.')
})
