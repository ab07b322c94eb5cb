import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { random } from '../support/fakes.ts'
import { startServer } from '../support/http.ts'
import { testKernel } from '../support/kernel.ts'

const KEY = { $secret: 'KEY' }

async function serve(answer = () => [200, { fine: true }]) {
  const server = await startServer(answer)
  onTestFinished(server.close)
  return server
}

/** A server, and an agent whose vault has `KEY`. */
async function setUp(answer, { value = random(24), ...options } = {}) {
  const setup = await testKernel({ by: 'agent', ...options })
  setup.kernel.vault.set('KEY', new SecretValue(value))
  const server = await serve(answer)
  const request = (args, changes) => setup.call('http_request', { url: server.url, ...args }, changes)
  const retained = async ({ output_id }) => (await setup.call('read_output', { output_id })).result.text
  return { ...setup, server, value, request, retained }
}

describe('the request', () => {
  test('takes a secret in its URL, headers and JSON, after one approval', async () => {
    const approvals = []
    const value = `${random(12)}/ &?#"é`
    const { request, server } = await setUp(undefined, { value, approve: (all) => approvals.push(all) })
    const { result } = await request({
      method: 'put',
      url: [server.url, '/a/', KEY, '?key=', KEY],
      headers: { Authorization: ['Bearer ', KEY], 'X-Plain': 'yes' },
      json: { deep: [{ key: KEY }], text: '{{KEY}}' },
    })
    expect(result).toMatchObject({ status: 200, ok: true, json: { fine: true }, complete: true })
    const [{ method, url, headers, body }] = server.requests
    expect([method, url]).toEqual(['PUT', `/a/${encodeURIComponent(value)}?key=${encodeURIComponent(value)}`])
    expect(headers).toMatchObject({
      authorization: `Bearer ${value}`,
      'x-plain': 'yes',
      'content-type': 'application/json',
    })
    expect(JSON.parse(body)).toEqual({ deep: [{ key: value }], text: '{{KEY}}' })
    expect(approvals).toEqual([
      [
        { kind: 'network', host: '127.0.0.1' },
        { kind: 'secret', name: 'KEY', destination: `PUT ${server.url}` },
      ],
    ])
  })

  test('sends a form, a plain body, and the userinfo of its URL', async () => {
    const { request, server, value } = await setUp()
    await request({ form: { 'a[]': ['x&y', 2], key: KEY } })
    await request({ url: ['http://me:', KEY, `@${server.url.slice(7)}`], body: ['key=', KEY] })
    expect(server.requests).toMatchObject([
      { method: 'POST', body: `a%5B%5D=x%26y&a%5B%5D=2&key=${value}` },
      { body: `key=${value}`, headers: { authorization: `Basic ${btoa(`me:${value}`)}` } },
    ])
  })

  test('is not sent when denied', async () => {
    const { request, server } = await setUp(undefined, { approve: () => false })
    expect((await request({})).status).toBe('denied')
    expect(server.requests).toEqual([])
  })

  test.each([
    [{ url: 'no/scheme' }, 'starts with http://'],
    [{ url: 'data:,text' }, 'starts with http://'],
    [{ url: ['http://', KEY, '.invalid/'] }, "can't be part of the host's name"],
    [{ headers: { 'X-A': 'one\r\nX-B: two' } }, 'The header "X-A" has a line break'],
    [{ json: {}, form: {} }, 'only one of json, form and body'],
    [{ method: 'GET', json: {} }, "A GET request can't have a body"],
    [{ secret_output: ['secret'] }, '$.secret_output[0] must match'],
    [{ json: { key: '[REDACTED]' } }, 'contains the placeholder'],
  ])('%j is refused before anything is asked', async (args, cause) => {
    const { request, asked } = await setUp(undefined, { approve: () => false })
    expect((await request(args, { sawPlaceholder: true })).error).toContain(cause)
    expect(asked).toEqual([])
  })

  test('names why it could not connect, and neither the error nor the log has the secret', async () => {
    const { request, server, value, home } = await setUp()
    await request({ url: [server.url, '/', KEY, '?page=2'] })
    server.close()
    const { error } = await request({ url: [server.url, '/', KEY] })
    expect(error).toMatch(/^GET http:\/\/127\.0\.0\.1:\d+\/\[REDACTED\] failed: .*(ECONN|closed)/)
    const log = readdirSync(join(home, 'logs')).map((file) => readFileSync(join(home, 'logs', file), 'utf8'))
    expect(log.join()).toContain('answered 200')
    expect(log.join()).not.toContain(value)
  })
})

describe('the response', () => {
  test('is masked in its headers, its JSON and its retained body', async () => {
    const [cookie, fresh] = [random(32), random(40)]
    const echo = ({ headers }) => [
      401,
      { sent: headers.key, access_token: fresh },
      { 'set-cookie': `sid=${cookie}; Secure` },
    ]
    const { request, retained } = await setUp(echo)
    const { status, result } = await request({ headers: { key: KEY } })
    expect(status).toBe('done')
    expect(result).toMatchObject({ status: 401, ok: false, json: { sent: '[REDACTED]', access_token: '[REDACTED]' } })
    expect(result.headers['set-cookie']).not.toContain(cookie)
    expect(await retained(result)).toBe('{"sent":"[REDACTED]","access_token":"[REDACTED]"}')
  })

  test('keeps the digits of a 64-bit id', async () => {
    const { request } = await setUp((_, response) => response.end('{"id": 1234567890123456789, "n": 1.5e30}'))
    expect((await request({})).result.json).toEqual({ id: '1234567890123456789', n: 1.5e30 })
  })

  test('is previewed when large, with its status and headers', async () => {
    const rows = Array.from({ length: 20_000 }, (_, id) => ({ id }))
    const { request } = await setUp(() => [200, rows, { link: 'next '.repeat(1000) }])
    const { result } = await request({})
    expect(result).toMatchObject({ status: 200, total_bytes: JSON.stringify(rows).length, complete: true })
    expect(result.output).toMatch(/^\[\{"id":0\}.*\{"id":19999\}\]$/s)
  })

  test('is cut at the size limit, counted after decompression', async () => {
    const packed = gzipSync(Buffer.alloc(101 * 1024 * 1024, 'a line of text\n'), { level: 1 })
    const { request } = await setUp((_, response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(packed),
    )
    const { result } = await request({ timeout_seconds: 60 })
    expect(result).toMatchObject({ total_bytes: 100 * 1024 * 1024, complete: false })
    expect(result.note).toContain('limit of 100 MiB')
  })

  test('that never starts is an error', async () => {
    const { request } = await setUp(() => {})
    expect((await request({ timeout_seconds: 0.05 })).error).toMatch(/got no answer within 0.05 s/)
  })

  test('that stalls or breaks off inside a secret ends in a marker', async () => {
    const { request } = await setUp(({ headers }, response) => {
      response.write(`key is ${headers.key.slice(0, 6)}`, () => headers.end === 'break' && response.destroy())
    })
    const stalled = await request({ headers: { key: KEY }, timeout_seconds: 2 })
    expect(stalled.result).toMatchObject({ output: 'key is [REDACTED]', complete: false })
    expect(stalled.result.note).toContain('The time ran out')
    const broken = await request({ headers: { key: KEY, end: 'break' } })
    expect(broken.result).toMatchObject({ output: 'key is [REDACTED]', complete: false })
  })
})

describe('secret_output', () => {
  const pin = random(10)

  test('envelopes the fields that it points to, wherever else their values stand', async () => {
    const { request, retained, caller } = await setUp(() => [201, { id: 'a1', data: { pin }, hint: `is ${pin}` }])
    const { result, secrets } = await request({ secret_output: ['/data/pin'] })
    const expected = { id: 'a1', data: { pin: '[secret]' }, hint: 'is [REDACTED]' }
    expect(result.json).toEqual(expected)
    expect(JSON.parse(await retained(result))).toEqual(expected)
    expect(caller.secrets.resolve(secrets[0].handle).reveal()).toBe(pin)
  })

  test.each([
    [true, `${pin}\n`, undefined],
    [['/pin'], `pin: ${pin}`, 'The body is not JSON'],
    [['/pin'], `{"code":"${pin}"}`, 'no field at "/pin"'],
  ])('%j envelopes the whole of a body that has no such field', async (secret_output, body, note) => {
    const { request, retained, caller } = await setUp((_, response) => response.end(body))
    const { result, secrets } = await request({ secret_output })
    expect(result).toMatchObject({ secret: '[secret]', ...(note && { note: expect.stringContaining(note) }) })
    expect(await retained(result)).toBe('')
    expect(caller.secrets.resolve(secrets[0].handle).reveal()).toBe(body.trim())
  })

  test("leaves a refusal's message readable", async () => {
    const { request } = await setUp(() => [400, { error: 'no such plan' }])
    const outcome = await request({ secret_output: ['/pin'] })
    expect(outcome).toMatchObject({ result: { ok: false, json: { error: 'no such plan' } }, secrets: [] })
  })
})

describe('redirects', () => {
  test.each([
    [302, 'GET', ''],
    [303, 'GET', ''],
    [307, 'POST', 'data'],
  ])('%i within the origin is followed, with the secret', async (status, method, body) => {
    const { request, server, value } = await setUp(({ url }) =>
      url === '/' ? [status, {}, { location: '/next' }] : [200, {}],
    )
    expect((await request({ headers: { key: KEY }, body: 'data' })).result.status).toBe(200)
    expect(server.requests[1]).toMatchObject({ url: '/next', method, body, headers: { key: value } })
  })

  test.each([
    ['a secret in a header', () => ({ headers: { key: KEY } })],
    ['a secret in the URL', (url) => ({ url: [url, '/', KEY] })],
    ['a body', () => ({ method: 'PUT', body: 'data' })],
    ['a known value that it echoes', (url, value) => ({ url: `${url}/${value}` })],
  ])('to another origin is not followed with %s', async (_what, argsFor) => {
    const other = await serve()
    const { request, server, value } = await setUp(({ url }) => [302, {}, { location: other.url + url }])
    const { result } = await request(argsFor(server.url, value))
    expect(result).toMatchObject({ status: 302, note: expect.stringContaining('not followed') })
    expect(other.requests).toEqual([])
  })

  test('to another origin is otherwise asked about, and drops every header', async () => {
    const other = await serve()
    const { request, asked } = await setUp(() => [301, {}, { location: other.url }])
    expect((await request({ headers: { 'x-typed-in': 'by hand' } })).result.json).toEqual({ fine: true })
    expect(other.requests[0].headers).not.toHaveProperty('x-typed-in')
    expect(asked).toHaveLength(2)
  })

  test('in a loop end', async () => {
    const { request } = await setUp(() => [302, {}, { location: '/' }])
    expect((await request({})).error).toContain('redirected more than 10 times')
  })
})
