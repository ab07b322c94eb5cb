import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'
import { DIGITS, random } from '../support/fakes.ts'
import { bundledPreset, startStripe, startTelegram, writePreset } from '../support/http.ts'

test('the agent makes a Stripe webhook and puts its secret in .env, seeing neither value', async ({ launch }) => {
  const key = `sk_test_${random(24)}`
  const stripe = await startStripe(key)
  const tool = 'stripe_create_webhook_endpoint'
  const sotto = await launch({
    model: true,
    secrets: [key],
    before({ home, workspace }) {
      writePreset(home, bundledPreset(tool, stripe.url))
      writeFileSync(join(workspace, '.env'), 'PORT=3000\n')
    },
  })
  const { page, model } = sotto
  const webhook = { url: 'https://shop.test/stripe', enabled_events: ['charge.succeeded'] }
  model.replies(
    { tool: 'ask_user', args: { question: 'What is your Stripe secret key?', sensitive: true } },
    ({ result }) => ({ tool, args: { ...webhook, api_key: result.secrets[0].handle } }),
    ({ result }) => ({
      tool: 'store_secret',
      args: { secret: result.secrets[0].handle, name: 'STRIPE_WEBHOOK_SECRET', path: '.env' },
    }),
    { text: 'The webhook is ready.' },
  )

  await sotto.send('Make a Stripe webhook and put its signing secret in .env.')
  await page.getByLabel('Answer').fill(key)
  await sotto.button('Reply').click()

  const approval = page.getByRole('region', { name: 'Approval' })
  await expect(approval).toContainText('Connect to 127.0.0.1')
  await expect(approval).toContainText(`POST ${stripe.url}`)
  expect(stripe.requests).toEqual([])
  await sotto.button('Allow').click()

  const dialog = page.getByRole('dialog', { name: 'One-time secret' })
  await dialog.getByRole('button', { name: 'Copy' }).click()
  const [{ id, secret }] = stripe.created
  sotto.plant(secret)
  await expect.poll(() => sotto.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(secret)
  await dialog.getByRole('button', { name: 'Close' }).click()

  await expect(approval).toContainText('STRIPE_WEBHOOK_SECRET in .env')
  await sotto.button('Allow').click()
  await expect(page.getByText('The webhook is ready.')).toBeVisible()
  expect(readFileSync(join(sotto.workspace, '.env'), 'utf8')).toBe(`PORT=3000\nSTRIPE_WEBHOOK_SECRET=${secret}\n`)
  expect(model.requests.at(-1).text).toContain(id)
  stripe.close()
})

test('a broken preset is named, mended in the editor, and run from its form', async ({ launch }) => {
  const token = `${random(10, DIGITS)}:${random(35)}`
  const telegram = await startTelegram(token)
  const sotto = await launch({
    env: { TELEGRAM_BOT_TOKEN: token },
    secrets: [token],
    before: ({ home }) => writePreset(home, '{\n  "name": "notify"\n  "tool"', 'notify.json'),
  })
  const { page } = sotto
  await sotto.button('Presets').click()
  await expect(page.getByRole('listitem').filter({ hasText: 'notify.json' })).toContainText('at line 3, column 3')

  await sotto.button('Edit notify.json').click()
  const mended = JSON.stringify({ ...bundledPreset('telegram_send_message', telegram.url), name: 'notify' })
  await page.getByLabel('Definition').fill(mended.replace('{"$secret":"TELEGRAM_BOT_TOKEN"}', `"${token}"`))
  await sotto.button('Save').click()
  await expect(page.getByRole('dialog')).toContainText('holds a secret (TELEGRAM_BOT_TOKEN)')
  await page.getByLabel('Definition').fill(mended)
  await sotto.button('Save').click()

  await sotto.button('Run notify').click()
  await page.getByRole('textbox', { name: 'chat_id' }).fill('42')
  await sotto.button('Run in chat').click()
  await expect(page.getByRole('dialog')).toContainText('This is required.')
  await page.getByRole('textbox', { name: 'text', exact: true }).fill('Deployed.')
  await page.getByLabel('parse_mode').selectOption('HTML')
  await sotto.button('Run in chat').click()

  await sotto.button('Allow').click()
  await expect(page.getByText('message_id')).toBeVisible()
  expect(JSON.parse(telegram.requests[0].body)).toEqual({ chat_id: '42', text: 'Deployed.', parse_mode: 'HTML' })
  telegram.close()
})
