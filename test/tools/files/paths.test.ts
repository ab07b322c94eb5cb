import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../support/temp.ts'
import { workspaceWith } from './workspace.ts'

const everyTool = (folder) => [
  ['read_file', { path: `${folder}/a` }],
  ['write_file', { path: `${folder}/new/b`, content: 'x' }],
  ['edit_file', { path: `${folder}/a`, old_text: 'hit', new_text: 'x' }],
  ['list_files', { path: folder }],
  ['search_files', { path: folder, pattern: 'hit' }],
]

test('every tool asks before it leaves the workspace, by the real path', async () => {
  const { call, asked, workspace } = await workspaceWith(undefined, { approve: () => false })
  const outside = tempFolder()
  symlinkSync(outside, join(workspace, 'link'))
  for (const [tool, args] of everyTool('link')) expect((await call(tool, args)).status).toBe('denied')
  expect(asked).toEqual([
    { kind: 'read', path: join(outside, 'a') },
    { kind: 'write', path: join(outside, 'new/b'), outside: true },
    { kind: 'write', path: join(outside, 'a'), outside: true },
    { kind: 'read', path: outside },
    { kind: 'read', path: outside },
  ])
})

test('a link to nothing, a .. and a like-named neighbour all lead outside', async () => {
  const { call, asked, workspace } = await workspaceWith(undefined, { approve: () => false })
  const target = join(tempFolder(), 'new')
  symlinkSync(target, join(workspace, 'dangling'))
  for (const path of ['dangling', 'none/../dangling', '../x', `${workspace}-other/x`])
    await call('write_file', { path, content: '' })
  expect(asked.map(({ outside }) => outside)).toEqual([true, true, true, true])
  expect([asked[0].path, asked[1].path]).toEqual([target, target])
})

test('a file that other programs run counts as outside', async () => {
  const { call, asked } = await workspaceWith()
  for (const path of ['.git/hooks/pre-commit', 'sub/.vscode/tasks.json', '..a/.gitignore']) {
    await call('write_file', { path, content: '' })
  }
  expect(asked.map(({ outside }) => outside)).toEqual([true, true, false])
})

test('a path that becomes a link while it waits for approval is refused', async () => {
  const [workspace, outside] = [tempFolder(), tempFolder()]
  const approve = () => {
    symlinkSync(outside, join(workspace, 'sub'))
    return true
  }
  const { call } = await workspaceWith(undefined, { workspace, approve })
  expect((await call('write_file', { path: 'sub/a', content: '' })).error).toContain('became a link')
  expect(existsSync(join(outside, 'a'))).toBe(false)
})

test('a loop of links is an error', async () => {
  const { call, workspace } = await workspaceWith()
  symlinkSync('loop', join(workspace, 'loop'))
  symlinkSync('none/../hidden', join(workspace, 'hidden'))
  for (const path of ['loop', 'hidden']) expect((await call('read_file', { path })).error).toContain('links')
})

test('no tool reaches the data folder, even inside the workspace or through a link', async () => {
  const workspace = tempFolder()
  const home = join(workspace, 'data')
  mkdirSync(home)
  writeFileSync(join(home, 'a'), 'hit')
  symlinkSync(home, join(workspace, 'link'))
  const { call } = await workspaceWith(undefined, { workspace, home })
  for (const [tool, args] of [...everyTool('data'), ...everyTool('link')]) {
    expect((await call(tool, args)).error).toContain('data folder')
  }
  expect((await call('list_files')).result.files).toEqual(['link'])
  for (const pattern of ['hit', '.']) expect((await call('search_files', { pattern })).result.matches).toEqual([])
})
