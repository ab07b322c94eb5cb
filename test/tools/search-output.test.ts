import { expect, test } from 'vitest'
import { testKernel } from '../support/kernel.ts'

async function searching(command) {
  const { call } = await testKernel({ by: 'agent' })
  const { output_id } = (await call('run_command', { command })).result
  return (args, changes) => call('search_output', { output_id, ...args }, changes)
}

test('a model gets matches with line numbers and context, and can go on past the first hundred', async () => {
  const search = await searching('seq 100000')
  expect((await search({ pattern: '^7{5}$', context: 2 })).result).toMatchObject({
    matches: [{ line: 77_777, text: '77777', before: ['77775', '77776'], after: ['77778', '77779'] }],
    total_matches: 1,
    has_more: false,
  })
  const { result } = await search({ pattern: '00$' })
  expect(result).toMatchObject({ total_matches: 1000, has_more: true, next_skip: 100 })
  expect((await search({ pattern: '00$', skip: 100 })).result.matches[0].line).toBe(10_100)
})

test('long lines with much context stay within 24 KiB', async () => {
  const search = await searching('for n in $(seq 99); do printf "%01900d\\n" "$n"; done')
  const outcome = await search({ pattern: '5.$', context: 50 })
  expect(outcome.result).toMatchObject({ matches: [{ line: 50 }], total_matches: 10, next_skip: 1 })
  expect(Buffer.byteLength(JSON.stringify(outcome))).toBeLessThan(24 * 1024)
})

test('a search that finds nothing points to ignore_case', async () => {
  const search = await searching('echo ERROR')
  expect((await search({ pattern: 'error' })).result).toMatchObject({
    matches: [],
    note: expect.stringContaining('ignore_case'),
  })
  expect((await search({ pattern: 'error', ignore_case: true })).result.total_matches).toBe(1)
})

test('a broken pattern and the output of another chat are refused clearly', async () => {
  const search = await searching('echo "f(x"')
  expect((await search({ pattern: 'f(x' })).error).toContain('not a valid regular expression')
  expect((await search({ pattern: 'f(x', literal: true })).result.total_matches).toBe(1)
  expect((await search({ pattern: 'f' }, { chatId: 'other' })).error).toContain('Unknown output id')
})
