import { chmodSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { random } from '../support/fakes.ts'
import { privateKey, workspaceWith } from './files/workspace.ts'

const config = (key, port = 80) => `host: a\ntoken: ${key}\nport: ${port}\n`

describe('no write-back', () => {
  test.each([
    ['beside the secret', 'port: 80', 'port: 81'],
    ['across its marker', 'token: [REDACTED]\nport: 80', 'token: [REDACTED]\nport: 81'],
  ])('an edit %s leaves its bytes as they were', async (_where, oldText, newText) => {
    const { edit, read, key } = await workspaceWith((key) => ({ a: config(key) }))
    expect((await edit('a', oldText, newText)).result).toEqual({
      path: 'a',
      replacements: 1,
      lines_added: 1,
      lines_removed: 1,
    })
    expect(read('a')).toBe(config(key, 81))
  })

  test.each([
    ['replaces the secret', 'token: [REDACTED]', 'token: other'],
    ['removes it', 'token: [REDACTED]\n', ''],
    ['gives it to another name', 'token: [REDACTED]', 'password: [REDACTED]'],
    ['copies it', 'token: [REDACTED]', 'token: [REDACTED]\nurl: [REDACTED]'],
    ['takes half of its marker', 'token: [RED', 'token: '],
    ['joins a letter to it', '\nport', 'x\nport'],
    ['adds a marker', 'port: 80', 'port: [REDACTED]'],
    ['adds a placeholder', 'port: 80', 'port: [secret]'],
  ])('an edit that %s is refused', async (_what, oldText, newText) => {
    const { edit, read, key } = await workspaceWith((key) => ({ a: config(key) }))
    expect((await edit('a', oldText, newText)).status).toBe('failed')
    expect(read('a')).toBe(config(key))
  })

  test('two secrets are never swapped', async () => {
    const [one, two] = [`ghp_${random(36)}`, `ghp_${random(36)}`]
    const content = `a:\n  token: ${one}\nb:\n  token: ${two}\n`
    const { edit, read } = await workspaceWith(() => ({ a: content }))
    const section = (name) => `${name}:\n  token: [REDACTED]\n`
    expect((await edit('a', section('a') + section('b'), section('b') + section('a'))).status).toBe('failed')
    await edit('a', section('a') + section('b'), `# c\n${section('a')}${section('b')}# d\n`)
    expect(read('a')).toBe(`# c\n${content}# d\n`)
  })

  test('an edit may not take away what makes a secret recognisable', async () => {
    const password = random(14)
    const { edit, read, shown } = await workspaceWith(() => ({ a: `postgres://me:${password}@db/x\n` }))
    expect((await edit('a', 'postgres://me:', '')).error).toContain('no longer masked')
    expect(read('a')).toContain('postgres://me:')
    expect(shown).toEqual([])
  })

  test('a file that holds the literal marker can be edited, beside a real secret too', async () => {
    const { edit, read, key } = await workspaceWith((key) => ({ a: `one = '[REDACTED]'\n${key}\n` }))
    await edit('a', "one = '[REDACTED]'", "two = '[REDACTED]'\nthree = '[REDACTED]'")
    expect(read('a')).toBe(`two = '[REDACTED]'\nthree = '[REDACTED]'\n${key}\n`)
  })

  test('a right guess at a part of a secret gets the same answer as a wrong one', async () => {
    const { edit, key } = await workspaceWith((key) => ({ a: config(key) }))
    const wrong = await edit('a', 'token: ~', 'x')
    for (const guess of [key.slice(0, 1), key.slice(0, 5), key])
      expect(await edit('a', `token: ${guess}`, 'x')).toEqual(wrong)
  })
})

test.each([
  ['CRLF and a BOM', '\ufeffa\r\nb\r\nc\r\n', 'a\nb', 'a\nx\ny', '\ufeffa\r\nx\r\ny\r\nc\r\n'],
  ['CRLF when a line is removed', 'a\r\nb\r\nc', '\nb', '', 'a\r\nc'],
  ['LF when the edit has CRLF', 'a\nb\n', 'a\r\nb', 'a\r\nx', 'a\nx\n'],
  ['both kinds of line end', 'a\r\nb\r\nc\nd\r\n', 'c\nd', 'c\nx', 'a\r\nb\r\nc\nx\r\n'],
  ['dollar signs in the new text', 'a', 'a', "$& $1 $'", "$& $1 $'"],
  ['characters beyond ASCII', 'é 😀', '😀', '中', 'é 中'],
])('keeps %s', async (_what, content, oldText, newText, expected) => {
  const { edit, read } = await workspaceWith(() => ({ a: content }))
  await edit('a', oldText, newText)
  expect(read('a')).toBe(expected)
})

test('keeps the bytes of a file that is not UTF-8, and does not mix UTF-8 into it', async () => {
  const { edit, read } = await workspaceWith(() => ({ a: Buffer.from('caf\xe9 = 1', 'latin1') }))
  await edit('a', '= 1', '= 2')
  expect((await edit('a', '2', 'é')).error).toContain('not UTF-8')
  expect(read('a', 'latin1')).toBe('caf\xe9 = 2')
})

test('keeps the mode of the file', async () => {
  const { edit, workspace } = await workspaceWith(() => ({ a: 'one' }))
  chmodSync(join(workspace, 'a'), 0o750)
  expect((await edit('a', 'one', 'two')).status).toBe('done')
  expect(statSync(join(workspace, 'a')).mode & 0o777).toBe(0o750)
})

test('replaces text that occurs twice only when told to', async () => {
  const { edit, read, key } = await workspaceWith((key) => ({ a: `x: ${key}\nx: 2\n` }))
  expect((await edit('a', 'x:', 'long:')).error).toContain('more than once')
  expect((await edit('a', 'x:', 'long:', { replace_all: true })).result.replacements).toBe(2)
  expect(read('a')).toBe(`long: ${key}\nlong: 2\n`)
})

test('edits at the same time all take effect', async () => {
  const { edit, read } = await workspaceWith(() => ({ a: 'a b c d' }))
  await Promise.all([...'abcd'].map((letter) => edit('a', letter, letter.toUpperCase())))
  expect(read('a')).toBe('A B C D')
})

test('refuses a file that is missing, binary or too large, and a result that would be', async () => {
  const { edit } = await workspaceWith(() => ({ binary: 'a\0', big: 'a'.repeat(17 << 20), many: 'a'.repeat(9000) }))
  expect((await edit('none', 'a', 'b')).error).toBe('none does not exist.')
  expect((await edit('binary', 'a', 'b')).error).toContain('binary')
  expect((await edit('big', 'a', 'b')).error).toContain('16 MiB')
  expect((await edit('many', 'a', 'b'.repeat(9000), { replace_all: true })).error).toContain('too large')
})

test('shows a masked diff with the real line numbers', async () => {
  const pem = privateKey()
  const { edit, shown } = await workspaceWith((key) => ({ a: `${pem}1\n2\n3\n${config(key)}` }))
  await edit('a', 'port: 80', 'port: 81')
  const first = pem.split('\n').length + 2
  const { text, marks } = shown[0].edit.diff
  expect(text).toBe(`@@ -${first},4 +${first},4 @@\n 3\n host: a\n token: [REDACTED]\n-port: 80\n+port: 81`)
  expect(marks).toMatchObject([{ name: 'API_TOKEN', at: text.indexOf('[REDACTED]') }])
})

test('shows no line of a private key as the context of a diff', async () => {
  const pem = privateKey()
  const { edit, shown } = await workspaceWith(() => ({ a: `${pem}port: 80\n` }))
  await edit('a', 'port: 80', 'port: 81')
  for (const line of pem.split('\n').slice(1, -2)) expect(shown[0].edit.diff.text).not.toContain(line)
})
