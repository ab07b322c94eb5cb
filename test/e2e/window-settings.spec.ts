import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { startModel } from '../support/model.ts'
import { menu } from '../support/window.ts'

test('a server is set up and tested, and each chat can have its own model', async ({ launch }) => {
  const model = await startModel()
  const sotto = await launch()
  const { page } = sotto
  const key = sotto.plant(random(40))
  const dialog = page.getByRole('dialog')

  await sotto.button('Connect a model').click()
  await page.getByRole('button', { name: /^Set up .*compatible/ }).click()
  await dialog.getByLabel('Address').fill(`${model.url}/v1`)
  await dialog.getByLabel('API key').fill(key)
  expect(await page.content()).not.toContain(key)
  await page.keyboard.press('Enter')
  await expect(page.getByText(/^Connected, \d+ models?$/)).toBeVisible()

  await sotto.button('Choose model').click()
  await dialog.getByRole('radio').last().check()
  const listed = await dialog.getByRole('textbox', { name: 'Model' }).inputValue()
  await sotto.button('Use model').click()
  await expect(dialog).toBeHidden()

  await menu(sotto, 'focus-composer')
  await sotto.button(`Model: ${listed}`).click()
  await dialog.getByRole('textbox', { name: 'Model' }).fill('my-own-model')
  await page.keyboard.press('Enter')
  await expect(dialog).toBeHidden()
  await expect(sotto.button('Model: my-own-model')).toBeVisible()
  model.replies({ text: 'Hello there' })
  await sotto.send('hello')
  await expect(page.getByText('Hello there')).toBeVisible()
  expect(model.requests.at(-1)).toMatchObject({
    body: { model: 'my-own-model' },
    headers: { authorization: `Bearer ${key}` },
  })
  await menu(sotto, 'new-chat')
  await expect(sotto.button(`Model: ${listed}`)).toBeVisible()

  await model.close()
  await menu(sotto, 'settings')
  await page.getByRole('button', { name: /^Test / }).click()
  await expect(page.getByRole('alert')).toContainText('127.0.0.1')

  await page.getByRole('radio', { name: 'Dark' }).check()
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 25, 26)')
  await page.getByRole('radio', { name: /^Never ask/ }).check()
  await menu(sotto, 'focus-composer')
  await expect(sotto.button('Never ask')).toBeVisible()
})
