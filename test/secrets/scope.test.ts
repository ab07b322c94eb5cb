import { describe, expect, test } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { MAX_HELD, MAX_HELD_LENGTH } from '../../src-main/secrets/scope.ts'
import { random } from '../support/fakes.ts'
import { openSecrets } from './parts.ts'

const SHAPE = { name: 'GitHub token', source: 'its shape' }
const allow = async () => {}
const githubToken = () => `ghp_${random(36)}`

describe('handles', () => {
  test('an offered secret opens one dialog, and its handle outlasts the dialog but not the turn', () => {
    const { scope, newScope, pending } = openSecrets()
    const secret = new SecretValue(random(32))
    const { id, handle } = scope.offer(secret)
    expect(scope.offer(secret)).toEqual({ id, handle })
    expect(pending.list()).toHaveLength(1)
    pending.close(id)
    expect(scope.resolve(handle)).toBe(secret)
    expect(() => newScope().resolve(handle)).toThrow(`The handle "${handle}" is unknown or has expired.`)
    scope.end()
    expect(() => scope.resolve(handle)).toThrow(/expired/)
  })

  test('the dialog outlasts the turn, and gets JSON for a value that is not text', () => {
    const { scope, pending } = openSecrets()
    const { id } = scope.offer(new SecretValue({ user: 'app', pin: 918273 }))
    scope.end()
    expect(pending.reveal(id)).toBe('{"user":"app","pin":918273}')
  })

  test('neither what the person typed nor a vault entry is offered to them', () => {
    const { scope, pending, vault } = openSecrets()
    const typed = new SecretValue(random(32))
    const handle = scope.adopt(typed)
    vault.add('KEY', new SecretValue(random(32)))
    expect(scope.offer(typed)).toEqual({ handle })
    expect(scope.offer(scope.resolve('KEY'))).toEqual({})
    expect(pending.list()).toEqual([])
  })

  test('with nobody watching, nothing is offered or held', () => {
    const { scope, pending } = openSecrets({ live: false })
    expect(scope.offer(new SecretValue(random(32)))).toEqual({})
    expect(scope.hold(githubToken(), SHAPE)).toEqual({ ...SHAPE, claim: null })
    expect(pending.list()).toEqual([])
  })

  test('an empty value opens no dialog', () => {
    expect(openSecrets().scope.offer(new SecretValue(''))).toEqual({})
  })

  test('an unknown vault name is named', () => {
    expect(() => openSecrets().scope.resolve('NOPE')).toThrow('The vault has no secret named "NOPE".')
  })
})

describe('use', () => {
  test('asks once for everything, then records each use', async () => {
    const { scope, vault, history } = openSecrets()
    const minted = new SecretValue(random(32), 'new password')
    vault.add('ADMIN', new SecretValue(random(32)))
    const uses = [scope.offer(minted).handle, 'ADMIN'].map((reference) => ({ reference, destination: 'psql' }))
    const network = { kind: 'network', host: 'example.com' }
    const asked = []
    const secrets = await scope.useAll(uses, async (...permissions) => asked.push(permissions), network)
    expect(secrets[0]).toBe(minted)
    expect(secrets[1]).toBe(vault.get('ADMIN'))
    expect(asked).toEqual([
      [network, ...['new password', 'ADMIN'].map((name) => ({ kind: 'secret', name, destination: 'psql' }))],
    ])
    expect(history.recent()).toMatchObject(['ADMIN', 'new password'].map((name) => ({ name, action: 'used' })))
    expect(vault.list()[0].usedAt).toBeGreaterThan(0)
  })

  test('a refusal records nothing', async () => {
    const { scope, vault, history } = openSecrets()
    vault.add('ADMIN', new SecretValue(random(32)))
    await expect(scope.use('ADMIN', 'psql', () => Promise.reject(new Error('No.')))).rejects.toThrow('No.')
    expect(history.recent()).toEqual([])
    expect(vault.list()[0].usedAt).toBeNull()
  })

  test('the history masks a value in the destination', async () => {
    const { scope, history } = openSecrets()
    const secret = new SecretValue(random(32))
    await scope.use(secret, `echo ${secret.reveal()}`, allow)
    expect(history.recent()[0].destination).toBe('echo [REDACTED]')
  })
})

describe('detected values', () => {
  test('one can be claimed and used, and its repeats share the claim', () => {
    const { scope, masker, pending } = openSecrets()
    const token = githubToken()
    const { marks } = masker.text(`new: ${token}\nagain: ${token}\n`, { hold: scope.hold })
    expect(marks[1]).toMatchObject({ claim: marks[0].claim, handle: marks[0].handle })
    expect(scope.resolve(marks[0].handle).reveal()).toBe(token)
    scope.end()
    pending.claim(marks[0].claim)
    expect(pending.reveal(marks[0].claim)).toBe(token)
  })

  test('a long one becomes known, and a short one, which may be a word, only when it is used', async () => {
    const { scope, masker } = openSecrets()
    const long = random(32)
    scope.hold(long, SHAPE)
    const { handle } = scope.hold('postgres', SHAPE)
    await Promise.resolve()
    expect(masker.string(`${long} postgres`)).toBe('[REDACTED] postgres')
    scope.resolve(handle)
    expect(masker.string('postgres')).toBe('[REDACTED]')
  })

  test('past the bounds a marker says that its value was not held', () => {
    const { scope } = openSecrets()
    expect(scope.hold('x'.repeat(MAX_HELD_LENGTH + 1), SHAPE).claim).toBeNull()
    const claims = Array.from({ length: MAX_HELD + 1 }, () => scope.hold(random(12), SHAPE).claim)
    expect(claims.indexOf(null)).toBe(MAX_HELD)
  })

  test('after the turn, a background command still yields a claim but no handle', () => {
    const { scope } = openSecrets()
    scope.end()
    expect(scope.hold(random(12), SHAPE)).toEqual({ ...SHAPE, claim: expect.any(String) })
  })

  test('a pasted one becomes known and gets a handle, but no claim', () => {
    const { scope, masker } = openSecrets()
    const token = githubToken()
    const [mark] = masker.text(`use ${token} please`, { hold: scope.holdPasted }).marks
    expect(mark.claim).toBeUndefined()
    expect(scope.resolve(mark.handle).reveal()).toBe(token)
    expect(masker.string(Buffer.from(token).toString('hex'))).toBe('[REDACTED]')
  })
})
