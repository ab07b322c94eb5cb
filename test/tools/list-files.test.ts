import { expect, test } from 'vitest'
import { workspaceWith } from './files/workspace.ts'

const project = () => ({
  '.gitignore': '.env\nout',
  '.env': '',
  'out/x.ts': '',
  'src/deep/b.ts': '',
  'src/a\nb.js': '',
})

test("lists all of a folder's own entries, then what is not ignored below them", async () => {
  const { call } = await workspaceWith(project)
  const { result } = await call('list_files')
  expect(result.files).toEqual(['.env', '.gitignore', 'out/', 'src/', 'src/a\nb.js', 'src/deep/b.ts'])
})

test('takes a glob and a path', async () => {
  const { call } = await workspaceWith(project)
  const list = async (args) => (await call('list_files', args)).result.files
  expect(await list({ glob: '*.ts' })).toEqual(['src/deep/b.ts'])
  expect(await list({ glob: '*.ts', include_ignored: true })).toEqual(['out/x.ts', 'src/deep/b.ts'])
  expect(await list({ path: 'src', glob: './deep/*' })).toEqual(['src/deep/b.ts'])
  expect(await list({ glob: '*.none' })).toEqual([])
  expect((await call('list_files', { path: '.env' })).error).toBe('.env is not a folder.')
})

test('pages a long list', async () => {
  const names = Array.from({ length: 300 }, (_, index) => `${index}`.padStart(100, '_'))
  const { call } = await workspaceWith(() => Object.fromEntries(names.map((name) => [name, ''])))
  const first = (await call('list_files')).result
  const second = (await call('list_files', { offset: first.next_offset })).result
  expect([first.has_more, second.has_more, first.total]).toEqual([true, false, 300])
  expect([...first.files, ...second.files]).toEqual(names.sort())
})
