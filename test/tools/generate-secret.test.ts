import { expect, test } from 'vitest'
import { forModel } from '../../src-main/tools/seam.ts'
import { testKernel } from '../support/kernel.ts'

test('the person gets the value, the model a placeholder and a handle, and a later echo is masked', async () => {
  const { call, kernel, events } = await testKernel({ by: 'agent' })
  const outcome = await call('generate_secret', { label: 'database password' })
  expect(outcome.result).toEqual({ label: 'database password', secret: '[secret]' })
  const [{ id, handle }] = outcome.secrets
  const value = kernel.pending.reveal(id)
  expect(value).toMatch(/^[A-Za-z0-9]{32}$/)
  expect(forModel(outcome)).toContain(handle)
  expect(forModel(outcome) + JSON.stringify(events)).not.toContain(value)
  expect(kernel.masker.text(value).marks).toMatchObject([{ name: 'database password' }])
})

test('length and alphabet can be chosen, but not a weak length', async () => {
  const { call, kernel } = await testKernel()
  const { secrets } = await call('generate_secret', { label: 'key', length: 64, alphabet: 'hex' })
  expect(kernel.pending.reveal(secrets[0].id)).toMatch(/^[0-9a-f]{64}$/)
  expect(await call('generate_secret', { label: 'key', length: 4 })).toMatchObject({ status: 'failed', secrets: [] })
})
