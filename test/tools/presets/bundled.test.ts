import { describe, expect, onTestFinished, test } from 'vitest'
import { SecretValue } from '../../../src-main/secrets/envelope.ts'
import { DIGITS, random } from '../../support/fakes.ts'
import { bundledPreset, startStripe, startTelegram, writePreset } from '../../support/http.ts'
import { testKernel } from '../../support/kernel.ts'

async function setUp(name, server, options) {
  onTestFinished(server.close)
  const setup = await testKernel(options)
  writePreset(setup.home, bundledPreset(name, server.url))
  await setup.kernel.presets.load()
  return { ...setup, run: (...rest) => setup.call(name, ...rest) }
}

test('every bundled preset passes the checks of a saved one', async () => {
  const { presets } = (await testKernel()).kernel
  expect(presets.list()).toHaveLength(2)
  for (const { id } of presets.list()) await presets.save(await presets.read(id), id)
  expect(presets.list()).toMatchObject(Array(2).fill({ bundled: false, problem: undefined }))
})

describe('Stripe', () => {
  const NAME = 'stripe_create_webhook_endpoint'
  const key = `sk_test_${random(24)}`
  const args = { url: 'https://shop.test/hook?a=1&b=2', enabled_events: ['charge.succeeded', 'charge.failed'] }

  test.each(['MINE', { $secret: 'MINE' }])(
    'with the key as %j: id and URL plain, secret enveloped',
    async (api_key) => {
      const stripe = await startStripe(key)
      const { run, kernel, caller, asked } = await setUp(NAME, stripe, { by: 'agent' })
      kernel.vault.set('MINE', new SecretValue(key))
      const { result, secrets } = await run({ ...args, api_key, connect: false })
      const [endpoint] = stripe.created
      expect(endpoint).toMatchObject(args)
      expect(result.json).toEqual({ ...endpoint, secret: '[secret]' })
      expect(caller.secrets.resolve(secrets[0].handle).reveal()).toBe(endpoint.secret)
      expect(asked).toContainEqual({ kind: 'secret', name: 'MINE', destination: `POST ${stripe.url}` })
    },
  )

  test('on the command line it takes the key from the environment, and reveals the secret', async () => {
    const stripe = await startStripe(key)
    const { run } = await setUp(NAME, stripe, { by: 'cli', env: { STRIPE_API_KEY: key } })
    const { revealed } = await run({ ...args, enabled_events: ['*'] }, {}, { reveal: true })
    expect(revealed.json).toMatchObject({ enabled_events: ['*'], secret: stripe.created[0].secret })
  })

  test('a wrong key is a readable refusal', async () => {
    const { run } = await setUp(NAME, await startStripe(key), { env: { STRIPE_API_KEY: random(24) } })
    const { result, secrets } = await run(args)
    expect([result.status, result.json.error.message, secrets]).toEqual([401, 'Invalid API Key provided', []])
  })
})

describe('Telegram', () => {
  const NAME = 'telegram_send_message'
  const token = `${random(10, DIGITS)}:${random(35)}`

  test('sends text as text, with the token in the path', async () => {
    const telegram = await startTelegram(token)
    const { run } = await setUp(NAME, telegram, { env: { TELEGRAM_BOT_TOKEN: token } })
    const args = { chat_id: -100123, text: '{"$secret": "TELEGRAM_BOT_TOKEN"} & <b>é</b>' }
    expect((await run(args)).result).toEqual({ message_id: 7, chat_id: -100123 })
    expect(JSON.parse(telegram.requests[0].body)).toEqual(args)
    expect((await run({ chat_id: '@nobody', text: 'x' })).error).toContain('400 Bad Request: chat not found')
  })

  test('the transport redactor takes out a token that the masker does not know', async () => {
    const { log, masker } = (await testKernel()).kernel
    const url = 'https://api.telegram.org/bot12:short/sendMessage'
    expect(masker.string(url)).toBe(url)
    expect(log.redactors.url(url)).toBe('https://api.telegram.org/bot[REDACTED]/sendMessage')
  })
})
