import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { bundledPreset, startStripe, writePreset } from '../support/http.ts'
import { startKeyring } from '../support/keyring.ts'

const runsOf = (page) => page.getByRole('list', { name: 'Recent runs' }).getByRole('listitem')

test.describe('with a real keyring', () => {
  let keyring
  test.beforeAll(async () => {
    keyring = await startKeyring()
  })
  test.afterAll(() => keyring.close())

  test('a scheduled preset that makes a secret is refused, until save_as takes it to the vault', async ({ launch }) => {
    const key = `sk_test_${random(24)}`
    const stripe = await startStripe(key)
    const preset = { ...bundledPreset('stripe_create_webhook_endpoint', stripe.url), name: 'rotate' }
    const sotto = await launch({
      env: { ...keyring.env, STRIPE_API_KEY: key },
      args: keyring.args,
      secrets: [key],
      before: ({ home }) => writePreset(home, preset),
    })
    const { page } = sotto
    const review = page.getByRole('dialog', { name: 'Let this run unattended?' })

    await sotto.button('Presets').click()
    await sotto.button('Schedule rotate').click()
    await page.getByRole('combobox', { name: 'When' }).selectOption('On a schedule')
    await page.getByLabel('Cron expression').fill('* * * * * *')
    await page.getByRole('textbox', { name: 'url' }).fill('https://shop.test/stripe')
    await page.getByRole('textbox', { name: 'enabled_events' }).fill('*')
    await sotto.button('Review').click()
    await expect(review).toContainText('UsesSTRIPE_API_KEY')
    await expect(review).toContainText('every run will be refused')
    await sotto.button('Allow').click()
    await expect(runsOf(page).last()).toContainText('rotate was refused before it ran')

    writePreset(sotto.home, { ...preset, save_as: 'WEBHOOK_SECRET' })
    await expect(runsOf(page).first()).toContainText('needs approval again')
    expect(stripe.requests).toEqual([])

    await sotto.button('Review').click()
    await expect(review).toContainText('Saves asWEBHOOK_SECRET')
    await sotto.button('Allow').click()
    const succeeded = runsOf(page).filter({ hasText: 'Succeeded' }).last()
    await succeeded.getByRole('button', { name: 'Result' }).click()
    await sotto.button('Pause rotate').click()
    await expect(page.getByText('Paused')).toBeVisible()
    await expect(runsOf(page).filter({ hasText: 'Running' })).toHaveCount(0)
    await expect(succeeded).toContainText('"secret": "[secret]"')
    await expect(succeeded).toContainText(stripe.created[0].id)
    await expect(page.getByRole('dialog')).toHaveCount(0)
    for (const { secret } of stripe.created) sotto.plant(secret)

    // The stand-in is shown what the vault holds after a restart.
    await sotto.restart()
    const task = { tool: 'http_request', args: { url: stripe.url, headers: { saved: { $secret: 'WEBHOOK_SECRET' } } } }
    await sotto.call('runs.setUp', { task, fingerprint: (await sotto.call('runs.review', { task })).fingerprint })
    await expect.poll(() => stripe.requests.at(-1).headers.saved).toBe(stripe.created.at(-1).secret)
    stripe.close()
  })
})

test('runs are listed as they go, a hook follows a command, and a crash leaves a run lost', async ({ launch }) => {
  const token = random(32)
  const sotto = await launch({ env: { API_TOKEN: token }, secrets: [token] })
  async function setUp(when, command) {
    await sotto.button('New run').click()
    await sotto.page.getByRole('combobox', { name: 'When' }).selectOption(when)
    await sotto.page.getByRole('textbox', { name: 'command', exact: true }).fill(command)
    await sotto.button('Review').click()
    await sotto.button('Allow').click()
  }

  await sotto.button('Runs').click()
  await expect(sotto.page.getByText('Nothing has run yet')).toBeVisible()
  // It ends by itself when the app is gone and its output has no reader.
  await setUp('Now, in the background', 'while echo waiting; do sleep 1; done')
  await expect(runsOf(sotto.page)).toContainText('Running')
  await setUp('When a command ends', 'echo "token is $API_TOKEN"; exit 3')
  await expect(sotto.page.getByRole('list', { name: 'Schedules and hooks' })).toBeVisible()

  await sotto.restart('SIGKILL')
  await sotto.send('!true')
  await sotto.button('Runs').click()
  await expect(runsOf(sotto.page)).toHaveText([/Failed.*From a hook/, /Lost/])
  await runsOf(sotto.page).first().getByRole('button', { name: 'Open output' }).click()
  await expect(sotto.page.getByText('token is [REDACTED]')).toBeVisible()
})
