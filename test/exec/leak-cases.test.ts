import { expect, test } from 'vitest'
import { faultsOf, leakCases, writeFiles } from '../support/leak-cases.ts'
import { commandKernel } from './support.ts'

test.each(leakCases)('in a persistent shell, $name', async (leakCase) => {
  const sotto = await commandKernel({ by: 'cli', env: leakCase.env })
  writeFiles(leakCase, sotto)
  const { output_id } = await sotto.run(leakCase.run, { shell: 'new' })
  let text = ''
  for (let page = { has_more: true, next_offset: 0 }; page.has_more; text += page.text) {
    page = await sotto.tool('read_output', { output_id, offset: page.next_offset })
  }
  expect(faultsOf(leakCase, text)).toEqual([])
})
