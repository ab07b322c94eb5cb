import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Masker } from '../../src-main/masking/masker.ts'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { newHandle } from '../../src-main/secrets/handles.ts'
import {
  envelopeAt,
  findSecrets,
  maskAroundSecrets,
  maskResult,
  maskValue,
  revealText,
  unwrap,
} from '../../src-main/secrets/walk.ts'
import { DIGITS, random } from '../support/fakes.ts'

const LABEL = { name: 'TOKEN', source: 'the environment' }
const secret = new SecretValue(random(32))

function knowing(...values) {
  const masker = new Masker()
  for (const value of values) masker.add({ value, label: LABEL })
  return masker
}

test('findSecrets gives the pointer of each envelope, in any container', () => {
  const data = { id: 1, 'a/b~': [null, { secret }], map: new Map([['k', secret]]), set: new Set([secret]) }
  expect(findSecrets(data).map(({ path }) => path)).toEqual(['/a~1b~0/1/secret', '/map/k', '/set/0'])
  expect(findSecrets(secret)).toEqual([{ path: '', secret }])
  expect(findSecrets({ plain: 'text' })).toEqual([])
})

test('unwrap opens envelopes within envelopes, and leaves its input alone', () => {
  const data = Object.freeze({ list: Object.freeze([new SecretValue({ inner: secret })]), none: new SecretValue(null) })
  expect(unwrap(data)).toEqual({ list: [{ inner: secret.reveal() }], none: null })
  expect(data.list[0]).toBeInstanceOf(SecretValue)
})

test('revealText gives a string as it is and anything else as JSON', () => {
  expect(revealText(secret)).toBe(secret.reveal())
  expect(revealText(new SecretValue({ pin: 1234 }))).toBe('{"pin":1234}')
})

test('every walker refuses a cycle by name', () => {
  const loop = {}
  loop.self = loop
  for (const walk of [findSecrets, unwrap, (data) => maskValue(data, knowing())]) {
    expect(() => walk(loop)).toThrow(/contains itself/)
  }
})

describe('maskValue', () => {
  test('hides envelopes, masks text and keys, and leaves ids and URLs plain', () => {
    const token = random(24)
    const data = { id: 'we_1', url: 'https://example.com/hook', secret, log: [`saw ${token}`], [token]: token }
    expect(maskValue(data, knowing(token))).toEqual({
      value: {
        id: 'we_1',
        url: 'https://example.com/hook',
        secret: '[secret]',
        log: ['saw [REDACTED]'],
        '[REDACTED]': '[REDACTED]',
      },
      labels: [LABEL],
    })
  })

  test('keeps both of two keys that differ only in a secret', () => {
    const [first, second] = [random(24), random(24)]
    const { value } = maskValue({ [first]: 1, [second]: 2 }, knowing(first, second))
    expect(value).toEqual({ '[REDACTED]': 1, '[REDACTED] (2)': 2 })
  })

  test('knows an unknown secret by the name of its field, as it would in JSON text', () => {
    const data = { access_token: random(40), next_page_token: random(40), token_type: 'bearer' }
    expect(maskValue(data, knowing()).value).toEqual({ ...data, access_token: '[REDACTED]' })
  })

  test('does so too when the name of the field holds a secret', () => {
    expect(maskValue({ db_password: random(40) }, knowing('db')).value).toEqual({ '[REDACTED]_password': '[REDACTED]' })
  })

  test('leaves the handles and vault names that a model passes under a credential name', () => {
    const masker = knowing()
    for (const reference of ['STRIPE_WEBHOOK_SIGNING_SECRET', ...Array.from({ length: 500 }, newHandle)]) {
      const args = { secret: reference, secrets: { PGPASSWORD: reference }, authorization: { $secret: reference } }
      expect(maskValue(args, masker).value).toEqual(args)
    }
  })

  test('masks a number that is a secret, and not one that only contains it', () => {
    const pin = `7${random(5, DIGITS)}`
    expect(maskValue([Number(pin), Number(`1${pin}`)], knowing(pin)).value).toEqual(['[REDACTED]', Number(`1${pin}`)])
  })

  test('turns what JSON lacks into masked JSON', () => {
    const token = random(24)
    const data = [Buffer.from(token), new Error(token), new Set([token]), new Date(0), 1n, undefined, { no: undefined }]
    expect(maskValue(data, knowing(token)).value).toStrictEqual([
      '[REDACTED]',
      'Error: [REDACTED]',
      ['[REDACTED]'],
      '1970-01-01T00:00:00.000Z',
      '1',
      null,
      {},
    ])
  })

  test('changes nothing in JSON that holds no secret', () => {
    const masker = knowing(random(24))
    const check = (json) => {
      expect(JSON.stringify(maskValue(JSON.parse(json), masker).value)).toBe(json)
    }
    check('{"__proto__":{"a":1}}')
    fc.assert(fc.property(fc.json(), check), { seed: 1 })
  })

  test('maskAroundSecrets keeps the envelopes themselves', async () => {
    const token = random(24)
    const { value } = await maskAroundSecrets({ secret, token }, knowing(token))
    expect(value.secret).toBe(secret)
    expect(value.token).toBe('[REDACTED]')
  })
})

describe('envelopeAt', () => {
  const data = { id: 'k_1', keys: [{ 'a/b': 'first' }], nested: { pin: 1234 }, nothing: null }

  test('envelopes just the named fields, labelled by their place', () => {
    const wrapped = envelopeAt(data, ['/keys/0/a~1b', '/nested', '/nested/pin', '/nested'])
    expect(findSecrets(wrapped).map(({ path, secret }) => [path, secret.label])).toEqual([
      ['/keys/0/a~1b', 'keys.0.a/b'],
      ['/nested', 'nested'],
    ])
    expect(wrapped.id).toBe('k_1')
    expect(unwrap(wrapped)).toEqual(data)
  })

  test('the empty pointer is the whole value', () => {
    expect(envelopeAt(data, ['']).reveal()).toEqual(data)
  })

  test.each(['/missing', '/keys/1', '/keys/length', '/id/0', '/nothing', '/constructor'])(
    '%s is missing',
    (pointer) => {
      expect(() => envelopeAt(data, ['/id', pointer])).toThrow(`There is no field at the JSON pointer "${pointer}".`)
    },
  )

  test('a name without a slash gets advice', () => {
    expect(() => envelopeAt(data, ['id'])).toThrow(/starts with a slash/)
  })
})

test('maskResult lets other work go on while it masks a large value', async () => {
  const token = random(32)
  const value = { items: Array.from({ length: 5000 }, (_, id) => ({ id, secret, tags: [token] })) }
  const order = []
  setImmediate(() => order.push('other work'))
  const masked = await maskResult(value, knowing(token))
  expect(order).toEqual(['other work'])
  expect(masked).toEqual(maskValue(value, knowing(token)))
  expect(masked.value.items.at(-1)).toEqual({ id: 4999, secret: '[secret]', tags: ['[REDACTED]'] })
})
