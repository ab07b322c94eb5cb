import { expect, test } from 'vitest'
import { random } from '../support/fakes.ts'
import { testKernel } from '../support/kernel.ts'

test('an ordinary answer is quoted', async () => {
  const { call } = await testKernel({ by: 'agent', answer: () => 'Staging' })
  expect((await call('ask_user', { question: 'Where?' })).result).toEqual({ status: 'answered', text: 'Staging' })
})

test('a sensitive answer has a handle and no text, and is not shown back to the person', async () => {
  const key = random(32)
  const { call, caller, kernel } = await testKernel({ by: 'agent', answer: () => key })
  const { result, secrets } = await call('ask_user', { question: 'Your API key?', sensitive: true })
  expect(result).toEqual({ status: 'sensitive', secret: '[secret]' })
  expect(caller.secrets.resolve(secrets[0].handle).reveal()).toBe(key)
  expect(kernel.pending.list()).toEqual([])
  expect(kernel.masker.string(key)).toBe('[REDACTED]')
})
