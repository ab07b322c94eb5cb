import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { applyPatch } from 'diff'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { workspaceWith } from './files/workspace.ts'

test('creates a file and its folders, and masks its diff', async () => {
  const { call, read, shown, key } = await workspaceWith()
  const { result } = await call('write_file', { path: 'a/b/c', content: `one\n${key}\n` })
  expect(result).toEqual({ path: 'a/b/c', created: true, lines_added: 2, lines_removed: 0 })
  expect(read('a/b/c')).toBe(`one\n${key}\n`)
  expect(shown[0].edit.diff.text).toBe('@@ -0,0 +1,2 @@\n+one\n+[REDACTED]')
})

test('keeps the line ends and BOM of the file that it replaces', async () => {
  const { call, read } = await workspaceWith(() => ({ a: '\ufeffone\r\n' }))
  await call('write_file', { path: 'a', content: 'two\nthree\n' })
  expect(read('a')).toBe('\ufefftwo\r\nthree\r\n')
})

test.each([
  ['a marker in its place', 'token=[REDACTED]\nport=81\n', 'placeholder'],
  ['a made-up value', 'token=your-token-here\nport=81\n', 'API_TOKEN'],
  ['nothing', '', 'edit_file'],
])('does not save %s over a secret', async (_what, content, advice) => {
  const { call, read, key } = await workspaceWith((key) => ({ a: `token=${key}\nport=80\n` }))
  expect((await call('write_file', { path: 'a', content })).error).toContain(advice)
  expect(read('a')).toBe(`token=${key}\nport=80\n`)
})

test('refuses a marker in a new file only once the chat has been shown one', async () => {
  const { call } = await workspaceWith()
  const args = { path: 'a', content: '[REDACTED]' }
  expect((await call('write_file', args)).error).toContain('placeholder')
  expect((await call('write_file', args, { sawPlaceholder: false })).status).toBe('done')
})

test('does not replace what it could not show', async () => {
  const { call } = await workspaceWith((key) => ({ wide: Buffer.from(key, 'utf16le'), old: Buffer.of(0xe9) }))
  expect((await call('write_file', { path: 'wide', content: 'a' })).error).toContain('UTF-16')
  expect((await call('write_file', { path: 'old', content: '\ufffd!' })).error).toContain('not UTF-8')
})

test('a diff turns the old text into the new', async () => {
  const { call, write, shown } = await workspaceWith()
  const lines = fc.array(fc.constantFrom('a\n', 'b\n', '\n', 'é\n'), { maxLength: 12 }).map((all) => all.join(''))
  const property = fc.asyncProperty(lines, lines, lines, lines, async (head, old, changed, tail) => {
    fc.pre(old !== changed)
    write('a', head + old + tail)
    await call('write_file', { path: 'a', content: head + changed + tail })
    expect(applyPatch(head + old + tail, `${shown.at(-1).edit.diff.text}\n`)).toBe(head + changed + tail)
  })
  await fc.assert(property, { seed: 1, numRuns: 100 })
})

test('cuts a long diff, and still counts all of it', async () => {
  const { call, shown, key } = await workspaceWith()
  await call('write_file', { path: 'a', content: `${' '.repeat(998)}${key} more\n`.repeat(3) + 'x\n'.repeat(5000) })
  expect(shown[0].edit.added).toBe(5003)
  expect(shown[0].edit.diff.text).toMatch(/^@@.*\n\+ {998}…\n[+ …x\n]+\\ 4004 more lines are not shown$/)
})

describe('undo', () => {
  test('puts back the exact bytes, latest edit first', async () => {
    const { kernel, edit, read, shown, key } = await workspaceWith((key) => ({ a: `\ufeff${key}\r\n1!` }))
    await edit('a', '1!', '2!')
    await edit('a', '2!', '3!')
    const [first, second] = shown.map((display) => display.edit.undoId)
    await expect(kernel.edits.undo(first)).rejects.toThrow('has changed since')
    await kernel.edits.undo(second)
    expect([first, second, 'other'].map((id) => kernel.edits.state(id))).toEqual(['undoable', 'undone', 'gone'])
    await kernel.edits.undo(first)
    expect(read('a')).toBe(`\ufeff${key}\r\n1!`)
  })

  test('removes a file that the edit created', async () => {
    const { kernel, call, shown, workspace } = await workspaceWith()
    await call('write_file', { path: 'a', content: '' })
    await kernel.edits.undo(shown[0].edit.undoId)
    expect(existsSync(join(workspace, 'a'))).toBe(false)
  })
})
