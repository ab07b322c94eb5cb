import { expect, test } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { MAX_UNCLAIMED } from '../../src-main/secrets/pending.ts'
import { random } from '../support/fakes.ts'
import { testKeyring } from '../support/kernel.ts'
import { openSecrets } from './parts.ts'

function offered(options) {
  const parts = openSecrets(options)
  const value = random(32)
  const id = parts.pending.offer(new SecretValue(value, 'deploy key'))
  return { ...parts, value, id, actions: () => parts.history.of(id).map(({ action }) => action) }
}

test('a reveal is answered once', () => {
  const { pending, id, value, actions } = offered()
  expect(pending.untaken()).toBe(1)
  expect(pending.reveal(id)).toBe(value)
  expect(() => pending.reveal(id)).toThrow(/revealed once/)
  expect(pending.untaken()).toBe(0)
  expect(actions()).toEqual(['revealed'])
})

test('closing ends it for good', async () => {
  const { pending, vault, id, actions } = offered()
  pending.close(id)
  for (const take of [() => pending.reveal(id), () => pending.claim(id), () => pending.save(id, 'KEY', vault)]) {
    expect(take).toThrow(/no longer held/)
  }
  await expect(pending.copy(id, async () => {})).rejects.toThrow(/no longer held/)
  expect(actions()).toEqual(['discarded'])
})

test('a copy counts as taken only once the clipboard has it', async () => {
  const { pending, id, value, actions } = offered()
  await expect(pending.copy(id, () => Promise.reject(new Error('No clipboard.')))).rejects.toThrow('No clipboard.')
  expect(pending.untaken()).toBe(1)
  const copies = []
  await pending.copy(id, async (secret) => copies.push(secret.reveal()))
  pending.close(id)
  expect(copies).toEqual([value])
  expect(actions()).toEqual(['copied'])
})

test('a save needs a free name', () => {
  const { pending, vault, id, value, actions } = offered()
  vault.add('TAKEN', new SecretValue(random(32)))
  expect(() => pending.save(id, 'TAKEN', vault)).toThrow(/already has/)
  expect(pending.untaken()).toBe(1)
  pending.save(id, 'FREE', vault)
  expect(vault.get('FREE').reveal()).toBe(value)
  expect(actions()).toEqual(['saved'])
})

test('a save that would not last is refused', () => {
  const { pending, vault, id } = offered({ keyring: testKeyring(false) })
  expect(() => pending.save(id, 'KEY', vault)).toThrow(/would not last/)
  expect(pending.untaken()).toBe(1)
})

test('a full disk does not keep a secret from the person', () => {
  const { pending, db, id, value } = offered()
  db.pragma('query_only = ON')
  expect(pending.reveal(id)).toBe(value)
  pending.close(id)
  expect(pending.list()).toEqual([])
  db.pragma('query_only = OFF')
})

test('a held value opens no dialog until it is claimed, and the oldest give way', () => {
  const { pending } = openSecrets()
  const ids = Array.from({ length: MAX_UNCLAIMED + 1 }, (_, index) => pending.hold(() => new SecretValue(`v${index}`)))
  expect(pending.untaken()).toBe(0)
  expect(pending.has(ids[0])).toBe(false)
  pending.claim(ids[1])
  pending.claim(ids[1])
  expect(pending.list()).toHaveLength(1)
  expect(pending.reveal(ids[1])).toBe('v1')
})
