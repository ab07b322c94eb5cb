import { createHash } from 'node:crypto'
import { describe, expect, test, vi } from 'vitest'
import { SecretValue } from '../../../src-main/secrets/envelope.ts'
import { random } from '../../support/fakes.ts'
import { writePreset } from '../../support/http.ts'
import { testKernel, testKeyring } from '../../support/kernel.ts'

const schema = {
  type: 'object',
  properties: { token: { type: 'string' }, text: { type: 'string' }, mint: { type: 'boolean' }, open: {} },
  required: ['token'],
  additionalProperties: false,
}

/** The preset `p`, by default over the tool `base`, which returns its arguments. */
async function setUp(preset, { run = (args) => args, ...options } = {}) {
  const setup = await testKernel({ by: 'agent', ...options })
  const base = vi.fn(run)
  setup.kernel.tools.set('test', [{ name: 'base', description: '', schema, mintsSecret: (a) => a.mint, run: base }])
  writePreset(setup.home, { name: 'p', description: '', tool: 'base', ...preset })
  await setup.kernel.presets.load()
  return { ...setup, base, run: (args, ...rest) => setup.call('p', args, ...rest) }
}

describe('fixed arguments', () => {
  test('are hidden from the caller, who may not supply them', async () => {
    const { run, kernel, base } = await setUp({ fixed: { token: 't' } })
    expect(JSON.stringify(kernel.tools.get('p').schema)).not.toContain('token')
    expect((await run({ token: 'mine' })).error).toBe("preset 'p' argument 'token' is fixed and may not be supplied")
    expect(base).not.toHaveBeenCalled()
    expect((await run({ text: 'hi' })).result).toEqual({ token: 't', text: 'hi' })
  })

  test("can't be supplied beside an input map or through it", async () => {
    const { run } = await setUp({ fixed: { token: 't' }, input_map: 'inner' })
    for (const args of [{ token: 'mine', inner: {} }, { inner: { token: 'mine' } }]) {
      expect((await run(args)).error).toContain("'token' is fixed")
    }
  })
})

describe("the preset's own references", () => {
  const fixed = { token: { $secret: 'NAME' }, open: { $secret: 'NAME' } }

  test('come from the vault before the environment, and reach the base tool by the binding rule', async () => {
    const [inEnv, inVault] = [random(20), random(20)]
    const { run, base, kernel, asked } = await setUp({ fixed }, { env: { NAME: inEnv }, run: (args) => args.token })
    expect((await run({})).result).toBe('[REDACTED]')
    kernel.vault.set('NAME', new SecretValue(inVault))
    await run({})
    expect(base.mock.calls.map(([args]) => args)).toEqual(
      [inEnv, inVault].map((token) => ({ token, open: expect.any(SecretValue) })),
    )
    expect(asked[0]).toEqual({ kind: 'secret', name: 'NAME', destination: 'base, as $.token' })
  })

  test('are named when they are missing', async () => {
    const { run } = await setUp({ fixed })
    expect((await run({})).error).toBe(
      "preset 'p' refers to the secret 'NAME', which is in neither the vault nor the environment",
    )
  })

  test("reach a command's environment, also on the command line", async () => {
    const value = random(20)
    const command = { command: 'printf %s "$X" | sha256sum', secrets: { X: { $secret: 'NAME' } } }
    const { run } = await setUp({ tool: 'run_command', fixed: command }, { env: { NAME: value }, by: 'cli' })
    expect((await run({})).result.output).toContain(createHash('sha256').update(value).digest('hex'))
  })

  test("open the environment to the preset's file, never to its caller", async () => {
    const env = { NAME: random(20), OTHER: random(20) }
    const input_map = `{ 'token': { '$secret': 'NAME' }, 'text': $type(text) = 'string' ? { '$secret': text } : text }`
    const { run, base } = await setUp({ input_map }, { env })
    expect((await run({ text: 'OTHER' })).error).toContain('no secret named "OTHER"')
    expect((await run({ text: { $secret: 'NAME' } })).error).toContain('no secret named "NAME"')
    await run({})
    expect(base.mock.calls.map(([args]) => args)).toEqual([{ token: env.NAME }])
  })
})

describe('the input map', () => {
  test("turns the caller's arguments and the schema's defaults into the base tool's", async () => {
    const input_schema = { properties: { who: { type: 'string' }, greeting: { default: 'Hello' } }, required: ['who'] }
    const { run } = await setUp({ input_schema, input_map: `{ 'text': greeting & ' ' & who }`, fixed: { token: 't' } })
    expect((await run({ who: 'you' })).result).toEqual({ text: 'Hello you', token: 't' })
    expect((await run({})).error).toContain("must have required property 'who'")
  })

  test('sees references, never values', async () => {
    const value = random(20)
    const input_schema = { properties: { key: { type: 'string' } } }
    const { run, base, kernel } = await setUp({ input_schema, input_map: `{ 'token': key, 'text': $string(key) }` })
    kernel.vault.set('NAME', new SecretValue(value))
    await run({ key: { $secret: 'NAME' } })
    await run({ key: new SecretValue(value) })
    expect(base.mock.calls.map(([args]) => args)).toEqual([
      { token: value, text: '{"$secret":"NAME"}' },
      { token: value, text: expect.stringMatching(/^\{"\$secret":"[\da-f-]+"\}$/) },
    ])
  })

  test.each([
    ['42', "preset 'p' input map must give an object"],
    [`$error('no')`, "preset 'p' input map failed: no"],
    [`{ 'token': 1 }`, 'Invalid arguments for base: $.token must be string.'],
  ])('%s fails by its cause', async (input_map, error) => {
    const { run } = await setUp({ input_map })
    expect((await run({})).error).toBe(error)
  })
})

describe('the output map', () => {
  const refusal = "preset 'p' output map cannot run over a result that carries a secret"

  test("reshapes masked text, so it can't disguise a secret", async () => {
    const token = random(20)
    const { run } = await setUp({ output_map: `$join($split(token, ''), '.')` }, { env: { API_TOKEN: token } })
    expect((await run({ token })).result).toBe([...'[REDACTED]'].join('.'))
  })

  test.each(['agent', 'detached', 'cli'])('is refused before a base tool that makes a secret, when %s', async (by) => {
    const { run, base } = await setUp({ output_map: '$', input_map: `{ 'token': 't', 'mint': true }` }, { by })
    expect((await run({})).error).toBe(refusal)
    expect(base).not.toHaveBeenCalled()
  })

  test('is refused over a secret that nobody foresaw, which is still offered', async () => {
    const value = random(20)
    const { run, caller } = await setUp(
      { output_map: 'id' },
      { run: () => ({ id: 1, deep: [new SecretValue(value)] }) },
    )
    const { error, secrets } = await run({ token: 't' })
    expect(error).toBe(refusal)
    expect(caller.secrets.resolve(secrets[0].handle).reveal()).toBe(value)
  })
})

describe('the output schema', () => {
  const expecting = (secret) => ({ tool: 'generate_secret', output_schema: { properties: { secret } } })

  test('checks the real value', async () => {
    const { run } = await setUp(expecting({ type: 'string', pattern: '^[A-Za-z0-9]{32}$' }))
    expect((await run({ label: 'key' })).result).toEqual({ label: 'key', secret: '[secret]' })
  })

  test('keeps the path of a violation and shows [secret], and the secret is still offered', async () => {
    const { run } = await setUp(expecting({ maxLength: 8 }))
    expect(await run({ label: 'key' })).toMatchObject({
      error:
        "preset 'p' result does not match its output schema: $.secret: [secret] must NOT have more than 8 characters",
      secrets: [{ label: 'key', id: expect.any(String) }],
    })
  })

  test('does not name the keys inside an envelope', async () => {
    const output_schema = { additionalProperties: { additionalProperties: { type: 'integer' } } }
    const { run } = await setUp({ output_schema }, { run: () => ({ keys: new SecretValue({ private: 'x' }) }) })
    expect((await run({ token: 't' })).error).toMatch(/: \$\.keys: \[secret\] must be integer$/)
  })
})

describe('save_as', () => {
  const minting = { fixed: { token: 't', mint: true }, save_as: 'MADE' }
  const mint = () => ({ secret: new SecretValue(random(20)) })
  const names = (kernel) => kernel.vault.list().map(({ name }) => name)

  test('lets a detached run make a secret, and keeps the earlier value', async () => {
    const { run, kernel, base } = await setUp(minting, { by: 'detached', run: mint })
    await run({})
    expect(await run({})).toMatchObject({ result: { secret: '[secret]' }, secrets: [{ path: '/secret' }] })
    expect(['MADE (earlier)', 'MADE'].map((name) => kernel.vault.get(name).reveal())).toEqual(
      base.mock.results.map(({ value }) => value.secret.reveal()),
    )
    expect(kernel.pending.untaken()).toBe(0)
  })

  test('saves every secret, also of a result that then fails its schema', async () => {
    const preset = { ...minting, output_schema: { type: 'string' } }
    const { run, kernel } = await setUp(preset, { by: 'detached', run: () => [mint(), mint()] })
    expect((await run({})).status).toBe('failed')
    expect(names(kernel).sort()).toEqual(['MADE', 'MADE_2'])
  })

  test('fails with the result when there is no secret in it', async () => {
    const { run } = await setUp(minting, { run: () => ({ status: 401 }) })
    expect((await run({})).error).toBe(`preset 'p' got no secret to save as 'MADE'. It got: {"status":401}`)
  })

  test.each([
    ['without it', { fixed: minting.fixed }, { by: 'detached' }, 'save_as'],
    ['without it, behind an input map', { input_map: JSON.stringify(minting.fixed) }, { by: 'detached' }, 'save_as'],
    ['without a keyring', minting, { by: 'detached', keyring: testKeyring(false) }, 'would not last'],
    ['without a vault', minting, { by: 'cli' }, 'only the app opens the vault'],
  ])('%s, the call is refused before it has any effect', async (_case, preset, options, cause) => {
    const { run, base } = await setUp(preset, { ...options, run: mint })
    expect((await run({})).error).toContain(cause)
    expect(base).not.toHaveBeenCalled()
  })
})
