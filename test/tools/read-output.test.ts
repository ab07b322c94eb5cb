import { expect, test } from 'vitest'
import { random } from '../support/fakes.ts'
import { testKernel } from '../support/kernel.ts'

test('a model pages through a command by line and by offset, and is told what the markers stood for', async () => {
  const { call } = await testKernel({ by: 'agent', env: { API_TOKEN: random(24) } })
  const { output_id } = (await call('run_command', { command: 'seq 50000; echo "$API_TOKEN"; seq 50000' })).result

  const page = await call('read_output', { output_id, line: 50_000, limit: 19 })
  expect(page.result).toMatchObject({ text: '50000\n[REDACTED]\n1\n', has_more: true, complete: true })
  expect(page.labels).toMatchObject([{ name: 'API_TOKEN' }])

  const next = await call('read_output', { output_id, offset: page.result.next_offset, limit: 10_000_000 })
  expect(next.result.text).toMatch(/^2\n3\n/)
  expect(Buffer.byteLength(JSON.stringify(next))).toBeLessThan(24 * 1024)

  const elsewhere = await call('read_output', { output_id }, { chatId: 'other' })
  expect(elsewhere).toMatchObject({ status: 'failed', error: expect.stringContaining('Unknown output id') })
})
