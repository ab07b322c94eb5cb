import { spawnSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { Masker } from '../../src-main/masking/masker.ts'
import { KnownValues } from '../../src-main/secrets/known-values.ts'
import { faultsOf, leakCases, leaks, writeFiles } from '../support/leak-cases.ts'
import { tempFolder } from '../support/temp.ts'
import { maskInChunks } from './helpers.ts'

test.for(leakCases)('$name', async (leakCase) => {
  const [workspace, userHome] = [tempFolder(), tempFolder()]
  writeFiles(leakCase, { workspace, userHome })
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: userHome, ...leakCase.env }
  const masker = new Masker()
  const known = new KnownValues({ masker })
  onTestFinished(() => known.close())
  known.addEnvironment(env)
  await known.refresh(workspace)

  const { stdout, stderr, signal } = spawnSync('bash', ['-c', leakCase.run], { cwd: workspace, env, stdio: ['ignore'] })
  const masked = (size) =>
    [stdout, stderr].map((bytes) => maskInChunks(masker, bytes, [size], { complete: !signal })).join('')

  const printsASecret = leakCase.hide.some((secret) => leaks(secret, `${stdout}${stderr}`, leakCase.window))
  expect(printsASecret, `${stdout}${stderr}`).toBe(leakCase.hide.length > 0)
  expect(faultsOf(leakCase, masked(Infinity))).toEqual([])
  for (const size of [1, 2, 3, 7, 50]) expect(masked(size)).toBe(masked(Infinity))
})
