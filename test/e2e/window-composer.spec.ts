import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { menu } from '../support/window.ts'

test('the composer completes tools, opens their forms and keeps what it could not send', async ({ launch }) => {
  const sotto = await launch()
  const { page, composer } = sotto
  await expect(composer).toBeFocused()

  await test.step('Shift+Enter makes a line', async () => {
    await page.keyboard.type('!echo one')
    await page.keyboard.press('Shift+Enter')
    await page.keyboard.type('echo $((40 + 2))')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('log')).toContainText(/one\s*42/)
    await expect(composer).toHaveValue('')
  })

  await test.step('arrows choose, Escape dismisses and Tab completes', async () => {
    await composer.fill('/search')
    await expect(page.getByRole('option')).toHaveCount(2)
    await composer.press('ArrowUp')
    await expect(page.getByRole('option').last()).toHaveAttribute('aria-selected', 'true')
    await composer.press('Escape')
    await expect(page.getByRole('listbox')).toBeHidden()
    await composer.fill('/write_')
    await expect(page.getByRole('option')).toHaveCount(1)
    await composer.press('Tab')
    await expect(composer).toHaveValue('/write_file ')
  })

  await test.step('a tool that needs arguments opens its form', async () => {
    await composer.press('Enter')
    const form = page.getByRole('dialog', { name: 'write_file' })
    await form.getByRole('textbox', { name: /path/i }).fill('note.txt')
    await form.getByRole('textbox', { name: /content/i }).fill('from the form')
    await form.getByRole('button', { name: 'Run' }).click()
    await expect(form).toBeHidden()
    await expect(composer).toBeFocused()
  })

  await test.step('with JSON it just runs, and shows its result', async () => {
    await sotto.send('/read_file {"path": "note.txt"}')
    await expect(page.locator('.tool-card', { hasText: 'Result' })).toContainText('from the form')
  })

  await test.step('a refusal leaves the text', async () => {
    await sotto.send('/read_file {oops')
    await expect(page.getByRole('alert')).toContainText('not valid JSON')
    await expect(composer).toHaveValue('/read_file {oops')
  })

  await test.step('a draft belongs to its chat and is never written down', async () => {
    const draft = sotto.plant(random(24))
    await composer.fill(draft)
    await menu(sotto, 'new-chat')
    await expect(composer).toHaveValue('')
    await expect(composer).toBeFocused()
    await menu(sotto, 'next-chat')
    await expect(composer).toHaveValue(draft)
    await composer.clear()
  })

  await sotto.send('/generate_secret')
  await expect(page.getByRole('dialog', { name: 'One-time secret' })).toBeVisible()
})

test('a failed turn is retried, and what is typed during a turn waits in the queue', async ({ launch }) => {
  const sotto = await launch({ model: true })
  const { page, model } = sotto
  const release = Promise.withResolvers()
  model.replies(
    { status: 401, error: 'Incorrect API key' },
    () => release.promise,
    ({ last }) => ({ text: `Heard: ${last}` }),
  )

  await sotto.send('first')
  await expect(page.getByRole('alert')).toContainText('key')
  await sotto.button('Retry').click()
  await expect(sotto.button('Stop')).toBeVisible()
  await expect(sotto.button('Retry')).toBeHidden()

  await sotto.send('second')
  await sotto.send('third')
  const queued = page.getByRole('list', { name: 'Queued' }).getByRole('listitem')
  await expect(queued).toHaveText(['second', 'third'])
  await queued.first().getByRole('button').click()
  await expect(queued).toHaveText(['third'])

  release.resolve({ text: 'Done', reasoning: 'Let me think', usage: { prompt_tokens: 1200, completion_tokens: 30 } })
  await expect(page.getByText('Heard: third')).toBeVisible()
  await expect(page.locator('.entry-user')).toHaveText(['first', 'third'])
  await expect(page.getByText(/K tokens$/)).toBeVisible()
  await expect(page.getByText('Let me think')).toBeHidden()
  await page.getByText('Reasoning').press('Enter')
  await expect(page.getByText('Let me think')).toBeVisible()
})
