import { expect, test } from 'vitest'
import { commandLine } from '../support/cli.ts'

async function withNumbers(count) {
  const cli = commandLine()
  const { stdout: numbers } = await cli.sotto(['run', 'seq', String(count)])
  const [{ id }] = await cli.outputs()
  return { ...cli, id, numbers }
}

test('list is empty at first, and then has the newest first', async () => {
  const { sotto, outputs } = commandLine()
  expect(await outputs()).toEqual([])
  await sotto(['run', 'echo', 'one\ntwo'])
  await sotto(['run', 'false'])
  expect(await outputs()).toMatchObject([
    { command: 'false', exit_code: 1, total_bytes: 0, total_lines: 0, complete: true },
    { command: "echo 'one\ntwo'", exit_code: 0, total_bytes: 8, total_lines: 2, complete: true },
  ])
  expect((await sotto(['output', 'list'])).stdout).toMatch(
    /^ID .* COMMAND\nout_\w+ +[\d-]+ [\d:]+ +1 +0 +0 +false\nout_.* 0 +2 +8 +echo 'one two'\n$/,
  )
})

test('show prints all of an output, or a range of its lines', async () => {
  const { sotto, shell, id, numbers } = await withNumbers(200_000)
  const show = async (...args) => (await sotto(['output', 'show', id, ...args])).stdout
  expect((await show()) === numbers).toBe(true)
  expect(await show('--lines', '150000:150002')).toBe('150000\n150001\n150002\n')
  expect(await show('--lines', ':2')).toBe('1\n2\n')
  expect(await show('--lines', '199999:')).toBe('199999\n200000\n')
  expect(await show('--lines', '7')).toBe('7\n')
  expect(await show('--lines', '200001:300000')).toBe('')
  expect(await shell(`$SOTTO output show ${id} | head -1`)).toEqual({ status: 0, stdout: '1\n', stderr: '' })
})

test.for(['0:5', '9:3', 'a:b', '1:2:3'])('show refuses the range %s', async (range) => {
  const { status, stderr } = await commandLine().sotto(['output', 'show', 'out_1', '--lines', range])
  expect([status, stderr]).toEqual([2, expect.stringContaining(`"${range}" is not one`)])
})

test('search prints every matching line with its number, and exits like grep', async () => {
  const { sotto, id } = await withNumbers(200_000)
  const search = (...args) => sotto(['output', 'search', id, ...args])
  expect(await search('^1?9999.$')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^99990:99990\n/) })
  expect((await search('7$')).stdout.match(/\n/g)).toHaveLength(20_000)
  expect(await search('-F', '7$')).toEqual({ status: 1, stdout: '', stderr: '' })
  expect(await search('(')).toMatchObject({ status: 2, stderr: expect.stringContaining('not a valid regular') })
  expect(await sotto(['output', 'search', 'out_0', 'a'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Unknown output id "out_0"'),
  })
})

test('a command that is still running can be listed and read from another process', async () => {
  const { start, sotto, outputs } = commandLine()
  const { child, untilPrinted, ended } = start(['run', 'cat'])
  child.stdin.write('so far\n')
  await untilPrinted('so far')
  const [running] = await outputs()
  expect(running).toMatchObject({ status: 'running', exit_code: null, complete: false })
  await expect
    .poll(async () => (await sotto(['output', 'show', running.id])).stdout, { timeout: 30_000 })
    .toBe('so far\n')
  child.stdin.end()
  await ended
  expect(await outputs()).toMatchObject([{ complete: true }])
})
