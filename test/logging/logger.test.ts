import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { Logger } from '../../src-main/logging/logger.ts'
import { MAX_FILE_BYTES } from '../../src-main/logging/rotating-file.ts'
import { Masker } from '../../src-main/masking/masker.ts'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { random } from '../support/fakes.ts'
import { tempFolder } from '../support/temp.ts'

const SUPPRESSED = '[log redactor error: record suppressed]'

function setUp(secret = random(24)) {
  const folder = join(tempFolder(), 'logs')
  const masker = new Masker()
  masker.add({ value: secret, label: { name: 'API_TOKEN', source: 'the environment' } })
  const log = new Logger({ masker, folder, name: 'app' })
  const written = () => readFileSync(join(folder, 'app.log'), 'utf8').replace(/^\d\S+Z /gm, '')
  return { log, masker, folder, secret, written }
}

describe('a record', () => {
  test('has its level, message and arguments, in a file that only its user can read', () => {
    const { log, folder, written } = setUp()
    log.info('Started', { pid: 7, args: ['a', null] }, 'twice')
    expect(written()).toBe('INFO Started {pid: 7, args: ["a", null]} twice\n')
    expect(statSync(join(folder, 'app.log')).mode & 0o777).toBe(0o600)
  })

  test.for([
    ['a string', (secret) => `with ${secret}`],
    ['a nested field', (secret) => ({ a: [{ b: secret }] })],
    ['a key', (secret) => ({ [secret]: 1 })],
    ['a Map', (secret) => new Map([['a', secret]])],
    ['a Set', (secret) => new Set([secret])],
    ['an error', (secret) => new Error(secret)],
    ['a cause', (secret) => new Error('a', { cause: new Error('b', { cause: secret }) })],
    ['one of many errors', (secret) => new AggregateError([new Error(secret)])],
    ['a stack', (secret) => Object.assign(new Error('a'), { stack: `at ${secret}` })],
    ['a field of an error', (secret) => Object.assign(new Error('a'), { body: secret })],
  ])('hides a secret in %s, however it would be quoted', ([, carrying]) => {
    const { log, secret, written } = setUp(`"q\\z'\t`)
    log.error(secret, carrying(secret))
    expect(written()).toMatch(/^ERROR \[REDACTED\] .*\[REDACTED\]/s)
    expect(written()).not.toMatch(/q\\+z/)
  })

  test.for([
    ['an object', (value) => ({ headers: { 'X-Api-Key': value, accept: 'text/plain' } })],
    ['Headers', (value) => new Headers({ 'X-Api-Key': value, accept: 'text/plain' })],
    ['a raw list', (value) => ['Set-Cookie', value, 'accept', 'text/plain']],
  ])('hides unknown credentials among request headers in %s', ([, carrying]) => {
    const { log, written } = setUp()
    const unknown = random(9)
    log.warn('Request failed', Object.assign(new Error('401'), { request: carrying(unknown) }))
    expect(written()).not.toContain(unknown)
    expect(written()).toContain('text/plain')
  })

  test('shows nothing of an envelope or of bytes', () => {
    const { log, written } = setUp()
    log.debug('Got', { value: new SecretValue(random(20)) }, Buffer.from(random(20)))
    expect(written()).toBe('DEBUG Got {value: SecretValue([secret])} [20 bytes]\n')
  })

  test('is bounded, and is cut only after masking', () => {
    const { log, secret, written } = setUp()
    const cycle = { many: Array(100_000).fill(1) }
    cycle.self = cycle
    log.info('Cycle', cycle)
    log.info(`${' '.repeat(16 * 1024 - 7)}${secret} and more`)
    expect(written().length).toBeLessThan(20_000)
    expect(written()).not.toContain(secret.slice(0, 6))
  })

  test('cannot pose as two', () => {
    const { log, written } = setUp()
    log.info('a\nERROR b\r\x1b[2J')
    expect(written()).toBe('INFO a\n  ERROR b\\r\\u001b[2J\n')
  })
})

describe('a redactor', () => {
  test('runs after the masker, and only on records with its marker', () => {
    const { log, secret, written } = setUp()
    const redact = vi.fn((record) => record.replace(/(?<=pin\()\d+/, '***'))
    log.redactors.register('pin', ['pin(', 'PIN'], redact)
    log.info('nothing here')
    log.info(secret, { sent: 'pin(1234)' })
    expect(redact.mock.calls).toEqual([['[REDACTED] {sent: "pin(1234)"}']])
    expect(written()).toContain('pin(***)')
  })

  test('replaces one of the same name, markers and all', () => {
    const { log, written } = setUp()
    log.redactors.register('a', ['old'], () => 'first')
    log.redactors.register('a', ['new'], () => 'second')
    log.info('old')
    log.info('new')
    expect(written()).toBe('INFO old\nINFO second\n')
  })

  test('needs a marker', () => {
    expect(() => setUp().log.redactors.register('a', [], String)).toThrow('"a" has no marker')
  })

  test('for a transport sees request URLs, also inside errors', () => {
    const { log, written } = setUp()
    log.redactors.registerTransport('bot', () => 'replaced')
    log.redactors.registerTransport('bot', (url) => url.replace(/\/bot[^/]+/, '/bot***'))
    const url = 'https://me:pw@example.test/bot12:ab/send?chat=7'
    expect(log.redactors.url(url)).toBe('https://***@example.test/bot***/send?chat=***')
    log.error('Failed', new Error(`POST ${url} failed`))
    expect(written()).toContain('POST https://***@example.test/bot***/send?chat=*** failed')
  })
})

describe('failing closed', () => {
  const fail = (text) => {
    throw new Error(`cannot handle ${text}`)
  }

  test.for([
    ['a redactor', ({ log }) => log.redactors.register('broken', ['private'], fail)],
    ['a transport redactor', ({ log }) => log.redactors.registerTransport('broken', fail)],
    ['the masker', ({ masker }) => vi.spyOn(masker, 'string').mockImplementation(fail)],
  ])('suppresses the record when %s throws', ([, breakIt]) => {
    const parts = setUp()
    breakIt(parts)
    parts.log.warn('GET https://example.test/private')
    expect(parts.written()).toBe(`WARN ${SUPPRESSED}\n`)
  })

  test('suppresses a URL when a transport redactor throws', () => {
    const { log } = setUp()
    log.redactors.registerTransport('broken', fail)
    expect(log.redactors.url('https://example.test/private')).toBe(SUPPRESSED)
  })
})

test('a full file is rotated, and only the newest four are kept', () => {
  const { log, folder, written } = setUp()
  log.info('first')
  for (let round = 0; round < 5; round++) {
    writeFileSync(join(folder, 'app.log'), String(round).repeat(MAX_FILE_BYTES))
    log.info('next')
  }
  expect(written()).toBe('INFO next\n')
  const firstBytes = readdirSync(folder).map((name) => `${name} ${readFileSync(join(folder, name), 'utf8')[0]}`)
  expect(firstBytes).toEqual(['app.1.log 4', 'app.2.log 3', 'app.3.log 2', expect.stringMatching(/^app.log /)])
})

test('a log that cannot be written does not fail its caller', () => {
  const { log, folder } = setUp()
  writeFileSync(folder, 'a file where the folder should be')
  expect(() => log.info('lost')).not.toThrow()
})

test('uncaught errors and rejections go to the log, masked, and not to stderr', () => {
  const { folder, secret, written } = setUp()
  const source = (path) => JSON.stringify(new URL(`../../src-main/${path}`, import.meta.url))
  const script = `
    import { Logger } from ${source('logging/logger.ts')}
    import { Masker } from ${source('masking/masker.ts')}
    const [folder, value] = process.argv.slice(1)
    const masker = new Masker()
    masker.add({ value, label: { name: 'API_TOKEN', source: 'the environment' } })
    new Logger({ masker, folder, name: 'app' }).catchUncaught()
    Promise.reject('rejected ' + value)
    setTimeout(() => { throw new Error('thrown ' + value) })`
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script, folder, secret])
  expect(String(stderr)).toBe('')
  expect(written()).toMatch(/Uncaught rejected \[REDACTED\].*Uncaught Error: thrown \[REDACTED\]/s)
})
