import { describe, expect, test } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { findLeaks, folderSurfaces } from '../support/audit.ts'
import { random } from '../support/fakes.ts'
import { testKeyring } from '../support/kernel.ts'
import { openSecrets } from './parts.ts'

const fresh = () => new SecretValue(random(32))
const contents = (vault) => Object.fromEntries(vault.list().map(({ name }) => [name, vault.get(name).reveal()]))

function restart(run, keyring = run.keyring) {
  run.close()
  return openSecrets({ home: run.home, keyring })
}

function withEntry(options) {
  const run = openSecrets(options)
  const value = random(32)
  run.vault.add('KEY', new SecretValue(value))
  return { ...run, value }
}

test('an entry outlasts a restart, encrypted, and is masked from the start', () => {
  const first = withEntry()
  const { vault, masker, home } = restart(first)
  expect(masker.text(first.value).marks).toMatchObject([{ name: 'KEY', source: 'the vault' }])
  expect(contents(vault)).toEqual({ KEY: first.value })
  expect(findLeaks([first.value], folderSurfaces(home))).toEqual([])
})

test('rename, replace and delete last', () => {
  const first = withEntry()
  const replacement = random(32)
  first.vault.add('OTHER', fresh())
  expect(() => first.vault.rename('KEY', 'OTHER')).toThrow(/already has/)
  first.vault.rename('KEY', 'NEW')
  expect(first.vault.get('NEW').label).toBe('NEW')
  first.vault.replace('NEW', replacement)
  first.vault.delete('OTHER')
  expect(contents(restart(first).vault)).toEqual({ NEW: replacement })
})

test('a save over an entry keeps each earlier value', () => {
  const first = withEntry()
  const [second, third] = [fresh(), fresh()]
  expect(first.vault.set('KEY', second)).toBe('KEY (earlier)')
  first.vault.set('KEY', third)
  expect(first.vault.set('KEY', third)).toBeUndefined()
  expect(contents(restart(first).vault)).toEqual({
    KEY: third.reveal(),
    'KEY (earlier)': first.value,
    'KEY (earlier 2)': second.reveal(),
  })
})

test.each(['', ' padded', 'two\nlines', 'handle-0123abcd'])('%j is not a name', (name) => {
  expect(() => openSecrets().vault.add(name, fresh())).toThrow(/A vault name is/)
})

test('a name may not give the value away', () => {
  const { vault, value } = withEntry()
  expect(() => vault.rename('KEY', `key ${value}`)).toThrow(/contains the value/)
})

test('without a keyring, entries work until the app quits and nothing is written', () => {
  const first = withEntry({ keyring: testKeyring(false) })
  expect(first.vault.list()).toMatchObject([{ name: 'KEY', state: 'memory' }])
  expect(first.vault.get('KEY').reveal()).toBe(first.value)
  expect(restart(first).vault.list()).toEqual([])
})

describe.each([
  ['locked', false],
  ['changed', true],
])('with a %s keyring', (_how, lasting) => {
  test('an entry is listed as locked, cannot be replaced, and is whole when the keyring is back', () => {
    const first = withEntry()
    const second = restart(first, testKeyring(lasting))
    expect(second.vault.list()).toMatchObject([{ name: 'KEY', state: 'locked' }])
    expect(() => second.vault.get('KEY')).toThrow(/"KEY" can't be opened/)
    expect(() => second.vault.replace('KEY', random(32))).toThrow(/can't be opened or overwritten/)
    expect(() => second.vault.add('KEY', fresh())).toThrow(/already has/)
    second.vault.rename('KEY', 'RENAMED')
    expect(contents(restart(second, first.keyring).vault)).toEqual({ RENAMED: first.value })
  })
})

test('a save over a locked entry is refused, or with a new keyring sets the old bytes aside', () => {
  const first = withEntry()
  const locked = restart(first, testKeyring(false))
  expect(() => locked.vault.set('KEY', fresh())).toThrow(/can't be opened or overwritten/)
  const changed = restart(locked, testKeyring())
  changed.vault.set('KEY', fresh())
  expect(restart(changed, first.keyring).vault.get('KEY (earlier)').reveal()).toBe(first.value)
})
