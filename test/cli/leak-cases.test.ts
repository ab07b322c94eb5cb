import { expect, test } from 'vitest'
import { commandLine } from '../support/cli.ts'
import { faultsOf, leakCases, writeFiles } from '../support/leak-cases.ts'

// The masker's own tests run every case. Here each costs a process, so a spread of them stands for the rest.
const chosen = leakCases.filter(({ killed }, index) => killed || index % 5 === 0)

test.for(chosen)('$name', async (leakCase) => {
  const cli = commandLine({ LANG: 'C.UTF-8', ...leakCase.env })
  writeFiles(leakCase, cli)
  const { stdout, stderr } = await cli.sotto(['run', '--', 'bash', '-c', leakCase.run])
  expect(faultsOf(leakCase, stdout + stderr)).toEqual([])
})
