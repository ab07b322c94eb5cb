import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { forModel } from '../../src-main/tools/seam.ts'
import { random } from '../support/fakes.ts'
import { testKernel } from '../support/kernel.ts'

const token = random(32)

/** A kernel that knows `token`, with one more tool, `probe`. */
async function withProbe(run, { schema = { type: 'object' }, mintsSecret, ...options } = {}) {
  const setup = await testKernel({ env: { API_TOKEN: token }, ...options })
  const probe = vi.fn(run)
  setup.kernel.tools.set('test', [{ name: 'probe', description: '', schema, mintsSecret, run: probe }])
  return { ...setup, probe }
}

describe('results and errors', () => {
  test('text is masked at any depth, and the model is told what for, outside the data', async () => {
    const { call } = await withProbe(() => ({ a: [{ [token]: `is ${token}` }] }))
    expect(JSON.parse(forModel(await call('probe')))).toEqual({
      result: { a: [{ '[REDACTED]': 'is [REDACTED]' }] },
      redacted: [{ name: 'API_TOKEN', source: 'the environment' }],
    })
  })

  test('an envelope becomes [secret] and a handle, and its value is masked beside it', async () => {
    const value = random(24)
    const { call, caller } = await withProbe(() => ({ id: 1, key: new SecretValue(value, 'new key'), echo: value }))
    const { result, secrets } = JSON.parse(forModel(await call('probe')))
    expect(result).toEqual({ id: 1, key: '[secret]', echo: '[REDACTED]' })
    expect(secrets).toEqual([{ label: 'new key', path: '/key', handle: expect.any(String) }])
    expect(caller.secrets.resolve(secrets[0].handle).reveal()).toBe(value)
  })

  test('an error and its causes are masked, and cut only afterwards', async () => {
    const { call } = await withProbe(() => {
      throw new Error('x'.repeat(3990), { cause: new Error(`${token} ${'y'.repeat(9000)}`) })
    })
    expect(await call('probe')).toMatchObject({ status: 'failed', error: `${'x'.repeat(3990)}: [REDACTE…` })
  })

  test.each([
    ['result', () => token],
    ['error', () => Promise.reject(new Error(token))],
  ])('if masking throws, the %s is withheld', async (_kind, run) => {
    const { call, kernel } = await withProbe(run)
    vi.spyOn(kernel.masker, 'text').mockImplementation((text) => {
      throw new Error(`choked on ${text}`)
    })
    expect(await call('probe')).toEqual({
      status: 'failed',
      error: 'The text was withheld because it could not be masked.',
      labels: [],
      secrets: [],
    })
  })

  test('a .env that changed is read before the call', async () => {
    const value = random(20)
    const { call, workspace } = await withProbe(() => value)
    writeFileSync(join(workspace, '.env'), `DB_PASSWORD=${value}\n`)
    expect((await call('probe')).result).toBe('[REDACTED]')
  })

  test('a large result is retained by its lines, and previewed', async () => {
    const lines = Array.from({ length: 20_000 }, (_, n) => `line ${n} "${n === 10_000 ? token : 'é'}"`)
    const { call, shown } = await withProbe(() => ({ content: [{ text: lines.join('\n') }] }))
    const { result } = await call('probe')
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThanOrEqual(24 * 1024)
    expect(result.output).toContain('line 19999 "é"')
    expect(shown).toEqual([{ outputId: result.output_id }])
    const found = await call('search_output', { output_id: result.output_id, pattern: 'line 10000 ' })
    expect(JSON.stringify(found.result)).toContain('line 10000 \\"[REDACTED]\\"')
  })

  test('the command line gets a large result whole, with its envelopes opened', async () => {
    const [text, value] = ['x '.repeat(50_000), random(24)]
    const { call } = await withProbe(() => ({ text, token, key: new SecretValue(value) }), { by: 'cli' })
    const { revealed } = await call('probe', {}, {}, { reveal: true })
    expect(revealed).toEqual({ text, token: '[REDACTED]', key: value })
  })

  test('a denial and a stop are told from a failure', async () => {
    const run = (_args, context) => context.approve({ kind: 'network', host: 'example.test' })
    const { call, stop, probe } = await withProbe(run, { approve: () => false })
    expect((await call('probe')).status).toBe('denied')
    stop()
    expect((await call('probe')).status).toBe('stopped')
    expect(probe).toHaveBeenCalledTimes(1)
  })
})

describe('bad calls', () => {
  const schema = {
    type: 'object',
    properties: { name: { type: 'string' }, tags: { items: { enum: ['a', 'b'] } }, any: {} },
    required: ['name'],
    additionalProperties: false,
  }
  const nested = (levels) => JSON.parse(`${'['.repeat(levels)}${']'.repeat(levels)}`)

  test.each([
    [{}, "Invalid arguments for probe: $ must have required property 'name'."],
    [{ name: ['private'] }, 'Invalid arguments for probe: $.name must be string.'],
    [{ name: '', tags: ['a', 'private'] }, 'Invalid arguments for probe: $.tags[1] must be one of ["a","b"].'],
    [{ name: '', nmae: 'private' }, "Invalid arguments for probe: $ must not have the property 'nmae'."],
    ['{"name": "private', 'The arguments of probe must be a JSON object.'],
    [null, 'The arguments of probe must be a JSON object.'],
    [{ name: 'é'.repeat(512 * 1024 + 1) }, 'The argument list of probe is larger than the limit of 1 MiB.'],
    [{ name: '', any: nested(64) }, 'The argument list of probe is nested deeper than the limit of 64 levels.'],
    [{ name: '', any: nested(100_000) }, 'The argument list of probe is nested deeper than the limit of 64 levels.'],
  ])('case %# is refused by its cause, quoting no value', async (args, error) => {
    const { call, probe } = await withProbe(() => {}, { schema })
    expect(await call('probe', args)).toMatchObject({ status: 'failed', error })
    expect(probe).not.toHaveBeenCalled()
  })

  test('arguments just inside the limits pass', async () => {
    const { call } = await withProbe(() => {}, { schema })
    expect((await call('probe', { name: 'x'.repeat(1024 * 1024 - 100), any: nested(63) })).status).toBe('done')
  })

  test('an unknown tool is named, with those that exist', async () => {
    const { call } = await testKernel()
    expect((await call('run_comand')).error).toMatch(/^There is no tool named "run_comand"\. .*run_command/)
  })

  test.each([{ $ref: '#/missing' }, { allOf: [{ $ref: '#/properties/a' }] }])(
    '%j leaves the checking to its tool',
    async (a) => {
      const { call } = await withProbe(() => 'ran', { schema: { properties: { a } } })
      expect((await call('probe', { a: 1 })).result).toBe('ran')
    },
  )
})

describe('references', () => {
  const schema = { type: 'object', properties: { typed: { type: 'string' }, count: { type: 'integer' }, open: {} } }

  async function withVaultEntry(options) {
    const setup = await withProbe((args) => args.typed, { schema, by: 'agent', ...options })
    const value = random(24)
    setup.kernel.vault.set('DEPLOY', new SecretValue(value))
    return { ...setup, value }
  }

  test('a vault name is opened at a typed position, after an approval that says where it goes', async () => {
    const { call, probe, asked, value, kernel } = await withVaultEntry()
    expect((await call('probe', { typed: { $secret: 'DEPLOY' } })).result).toBe('[REDACTED]')
    expect(probe.mock.calls[0][0]).toEqual({ typed: value })
    expect(asked).toEqual([{ kind: 'secret', name: 'DEPLOY', destination: 'probe, as $.typed' }])
    expect(kernel.vault.list()[0].usedAt).not.toBeNull()
  })

  test('at an open position the tool gets the envelope', async () => {
    const { call, probe } = await withVaultEntry()
    await call('probe', { open: [{ $secret: 'DEPLOY' }] })
    expect(probe.mock.calls[0][0].open[0]).toBeInstanceOf(SecretValue)
  })

  test('a handle works until its turn ends', async () => {
    const { call, caller, probe } = await withVaultEntry()
    const [{ handle }] = (await call('generate_secret', { label: 'password' })).secrets
    await call('probe', { typed: { $secret: handle } })
    expect(probe.mock.calls[0][0].typed).toBe(caller.secrets.resolve(handle).reveal())
    caller.secrets.end()
    expect((await call('probe', { typed: { $secret: handle } })).error).toContain(
      `"${handle}" is unknown or has expired`,
    )
  })

  test('the tool does not run if the use is denied, or the reference is missing or misplaced', async () => {
    const { call, probe, asked } = await withVaultEntry({ approve: () => false })
    expect((await call('probe', { typed: { $secret: 'API_TOKEN' } })).error).toContain('no secret named "API_TOKEN"')
    expect((await call('probe', { count: { $secret: 'DEPLOY' } })).error).toContain('$.count: [secret] must be integer')
    expect(asked).toEqual([])
    expect((await call('probe', { typed: { $secret: 'DEPLOY' } })).status).toBe('denied')
    expect(probe).not.toHaveBeenCalled()
  })
})

describe('a tool that calls a tool', () => {
  test('gets envelopes, and masked text', async () => {
    const got = []
    const { call } = await withProbe(async (_args, context) => {
      got.push(await context.call('generate_secret', { label: token }))
    })
    await call('probe')
    expect(got).toEqual([{ label: '[REDACTED]', secret: expect.any(SecretValue) }])
  })

  test('and then fails still leaves the person the secret', async () => {
    const { call } = await withProbe(async (_args, context) => {
      await context.call('generate_secret', { label: 'password' })
      throw new Error('Too late.')
    })
    const outcome = await call('probe')
    expect(outcome).toMatchObject({ status: 'failed', secrets: [{ label: 'password', id: expect.any(String) }] })
  })
})

describe('a call that would make a secret for nobody', () => {
  test.each([
    ['detached', 'save_as'],
    ['mcp', '--reveal'],
    ['cli', 'SOTTO_INSIDE'],
  ])('is refused beforehand when %s', async (by, remedy) => {
    const { call, probe } = await withProbe(() => {}, { by, mintsSecret: () => true })
    const { error } = await call('probe')
    expect(error).toContain('probe was refused before it ran')
    expect(error).toContain(remedy)
    expect(probe).not.toHaveBeenCalled()
  })

  test('is refused inside another tool too', async () => {
    const run = (_args, context) => context.call('generate_secret', { label: 'password' })
    const { call } = await withProbe(run, { by: 'detached' })
    expect((await call('probe')).error).toContain('refused before it ran')
  })
})
