import { generateKeyPairSync, hash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { hostileTexts } from '../bench/masking/inputs.ts'
import { random } from '../support/fakes.ts'
import { pem } from '../support/leaks/values.ts'
import { maskerOf, maskInChunks } from './helpers.ts'

/** The same in every run, because what is held back depends on the very characters. */
const value = `Q7${hash('sha512', 'streams', 'base64').replace(/\W/g, '').slice(0, 38)}`
const label = { name: 'VALUE_0', source: 'a test' }
const shown = (stream, text) => stream.write(Buffer.from(text)).bytes.toString()

describe('what appears at once', () => {
  const masker = maskerOf([value, 'password123', '$2b$10$notAHash'])
  test.for([
    'Password: ',
    'Enter password for app: ',
    'Continue? [y/N] ',
    'app@host:~$ ',
    'API token: ',
    'port 5432\n',
    `a line that ends in ${value.slice(0, 3)}\n`,
    `progress ${value.slice(20, 23)}`,
    'https://shop.invalid:8443/\n',
  ])('%j', (text) => expect(shown(masker.stream(), text)).toBe(text))

  test('a whole value, as its marker', () => {
    expect(shown(masker.stream(), `key ${value}\n`)).toBe('key [REDACTED]\n')
  })

  test('not the start of a value, until it turns out to be none', () => {
    const stream = masker.stream()
    expect(shown(stream, `key ${value.slice(0, 9)}`)).toBe('key ')
    expect(shown(stream, '?')).toBe(`${value.slice(0, 9)}?`)
  })
})

describe('the end of a capture', () => {
  const masker = maskerOf([value])
  const ending = (text, complete) => maskInChunks(masker, text, [5], { complete })

  test.for([1, 2, 3, 4, 11, 39])('cut after %i characters of a value', (length) => {
    expect(ending(`out ${value.slice(0, length)}`, false)).toBe('out [REDACTED]')
  })

  test('cut in an encoding, a token or a URL', () => {
    expect(ending(`out ${btoa(value).slice(0, 7)}`, false)).toBe('out [REDACTED]')
    expect(ending(`out ghp_${random(9)}`, false)).toBe('out [REDACTED]')
    expect(ending('out https://app:x7Kp2', false)).toBe('out https://app:[REDACTED]')
  })

  test('is kept when complete, or when it starts no value', () => {
    expect(ending(`out ${value.slice(0, 11)}`, true)).toBe(`out ${value.slice(0, 11)}`)
    expect(ending('out of time.', false)).toBe('out of time.')
  })
})

test.for(Object.entries(hostileTexts([value])))('little is held back of %s', ([, make]) => {
  const stream = maskerOf([value]).stream()
  const text = make(300_000)
  let [early, marks] = [0, 0]
  for (let at = 0; at < text.length; at += 4096) {
    const masked = stream.write(text.subarray(at, at + 4096))
    early += masked.bytes.length
    marks += masked.marks.length
  }
  expect(stream.end(true).bytes.length).toBeLessThan(20_000)
  expect(marks > 0 || early > text.length - 20_000).toBe(true)
})

test.for([
  ['token', `ghp_${random(200_000)}`, '[REDACTED]'],
  ['key', pem('PRIVATE KEY', random(192_000).match(/.{64}/g)), pem('PRIVATE KEY', ['[REDACTED]'])],
])('a %s too long to hold is masked to its end, and not offered', ([, text, expected]) => {
  const hold = () => expect.unreachable()
  for (const size of [999, Infinity])
    expect(maskInChunks(maskerOf([]), `${text} ok`, [size], { hold })).toBe(`${expected} ok`)
})

test('a large chunk is masked across its slices, with or without fresh memory', () => {
  const filler = '.'.repeat(128 * 1024 - 20)
  for (const reuse of [false, true]) {
    const { bytes, marks } = maskerOf([value])
      .stream({ reuse })
      .write(Buffer.from(`${filler.repeat(2)}${`${value}${filler}`.repeat(3)}`))
    expect(bytes.toString()).toBe(`${filler.repeat(2)}${`[REDACTED]${filler}`.repeat(3)}`)
    expect(marks.map(({ at }) => bytes.toString('utf8', at, at + 10))).toEqual(Array(3).fill('[REDACTED]'))
  }
})

test('colour that ended long ago, and comes back, changes nothing', () => {
  const part = `\x1b[31m${value.slice(0, 5)}\x1b[0m${value.slice(5)} ${'plain text\n'.repeat(900)}${value}\n`
  const expected = `\x1b[31m[REDACTED]\x1b[0m ${'plain text\n'.repeat(900)}[REDACTED]\n`
  for (const size of [13, 4096])
    expect(maskInChunks(maskerOf([value]), part.repeat(4), [size])).toBe(expected.repeat(4))
})

test('a tail that is held inside a finished marker repeats nothing', () => {
  const text = `${Buffer.from('7AklTUnIy8w').toString('hex')}\x1b[31m.`
  expect(maskInChunks(maskerOf(['7AklTUnIy8w']), text, [2])).toBe('[REDACTED]\x1b[31m.')
})

test('values apply to an open stream from when they are added until they are removed', () => {
  const masker = maskerOf([])
  const stream = masker.stream()
  expect(shown(stream, `${value}\n`)).toBe(`${value}\n`)
  masker.add({ value, label })
  expect(shown(stream, `${value}\n`)).toBe('[REDACTED]\n')
  masker.remove(value)
  expect(shown(stream, `${value}\n`)).toBe(`${value}\n`)
})

test('each of a thousand values is found', () => {
  const values = Array.from({ length: 1000 }, () => random(24))
  expect(maskerOf(values).string(values.join('.\n'))).toBe(values.map(() => '[REDACTED]').join('.\n'))
})

test.for(['7', '7x', '7x!', 'a b', 'пароль', '🔑🔑'])('the short value %s is found at any offset', (short) => {
  const masker = maskerOf([short])
  for (const before of ['', '.', '..', '...']) {
    expect(maskInChunks(masker, `${before}${short}.${short}`, [1])).toBe(`${before}[REDACTED].[REDACTED]`)
  }
})

test('marks count UTF-16 units in text, and spans count bytes of the input', () => {
  const masker = maskerOf([value])
  expect(masker.text(`é🔑 ${value}`)).toEqual({ text: 'é🔑 [REDACTED]', marks: [{ ...label, at: 4 }] })
  expect(masker.spans(Buffer.from(`é🔑 ${value}${value}`))).toEqual([{ start: 7, end: 87, label }])
})

test('a detected value is offered whole, and `hold` may use the masker', () => {
  const masker = maskerOf([])
  const [token, key] = [`ghp_${random(36)}`, pem('PRIVATE KEY')]
  const hold = (found, { name, source }) => {
    masker.add({ value: found, label })
    return { name, source, claim: masker.string(found), handle: found }
  }
  const { marks } = masker.text(`${token.slice(0, 9)}\x1b[1m${token.slice(9)} ${JSON.stringify(key)}`, { hold })
  expect(marks).toMatchObject([
    { name: 'GitHub token', source: 'its shape', claim: '[REDACTED]', handle: token },
    { name: 'Private key', handle: key.trim() },
  ])
})

test('a known value keeps its own label, though it has a shape', () => {
  const token = `ghp_${random(36)}`
  expect(maskerOf([token]).text(`TOKEN=${token}`, { hold: () => expect.unreachable() }).marks).toEqual([
    { ...label, at: 6 },
  ])
})

test.for([
  ['ed25519', {}],
  ['ec', { namedCurve: 'P-256' }],
  ['rsa', { modulusLength: 1024 }],
])('knowing a private %s key spares the public keys of others', ([type, options]) => {
  const [own, other] = [1, 2].map(() => generateKeyPairSync(type, options))
  const text = other.publicKey.export({ type: 'spki', format: 'pem' })
  expect(maskerOf([own.privateKey.export({ type: 'pkcs8', format: 'pem' })]).string(text)).toBe(text)
})

test('an SSH public key shows, though its private key holds a copy of it', () => {
  const blob = `AAAAC3NzaC1lZDI1NTE5AAAAI${random(43)}`
  const masker = maskerOf([pem('OPENSSH PRIVATE KEY', [random(30) + blob.slice(0, 40), blob.slice(40) + value])])
  const text = `ssh-ed25519 ${blob} app@host\n`
  for (const size of [1, Infinity])
    expect(maskInChunks(masker, text + value, [size])).toMatch(new RegExp(`^${text}.{0,3}\\[REDACTED]$`))
})
