import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'
import { menu, pickInDialogs, resize } from '../support/window.ts'

test('chats are moved, renamed, found, exported and deleted', async ({ launch }) => {
  const sotto = await launch()
  const { page } = sotto
  const title = page.getByRole('heading', { level: 1 })
  const links = page.getByRole('navigation').getByRole('link')

  await pickInDialogs(sotto, sotto.userHome)
  await sotto.button('Choose a workspace').click()
  await expect(sotto.button('Workspace: user')).toBeVisible()
  await sotto.send('!pwd # marmalade')
  await expect(page.getByRole('log')).toContainText(sotto.userHome)

  await sotto.button('Rename chat').press('Enter')
  await page.keyboard.type('Breakfast\n')
  await expect(title).toHaveText('Breakfast')
  await expect(sotto.button('Rename chat')).toBeFocused()

  await menu(sotto, 'new-chat')
  await expect(links).toHaveText(['New chat', 'Breakfast'])
  await menu(sotto, 'search-chats')
  await expect(page.getByRole('searchbox')).toBeFocused()
  await page.keyboard.type('marmal')
  await expect(links).toHaveText([/Breakfast.*marmalade/])
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(page.locator('[data-found="true"]')).toContainText('marmalade')
  await page.getByRole('searchbox').clear()

  const file = join(sotto.workspace, 'chat.md')
  await pickInDialogs(sotto, file)
  await sotto.button('Export chat').click()
  await expect(() => expect(readFileSync(file, 'utf8')).toContain('# Breakfast')).toPass()

  await sotto.button('Delete chat').click()
  await page.keyboard.press('Escape')
  await expect(links).toHaveCount(2)
  await sotto.button('Delete chat').click()
  await sotto.button('Delete').click()
  await expect(links).toHaveText(['New chat'])

  await resize(sotto, 500, 600)
  await expect(links).toHaveCount(0)
  await sotto.button('Show sidebar').click()
  await sotto.button('Settings').click()
  await expect(title).toHaveText('Settings')
  await expect(links).toHaveCount(0)
})

test('a long chat follows its end, holds still while it is read, and loads what is earlier', async ({ launch }) => {
  const sotto = await launch({ model: true, record: false })
  const { page, model } = sotto
  const entry = (text) => page.getByRole('log').getByText(text, { exact: true })
  const [{ id: chatId }] = await sotto.call('chats.list')
  for (let turn = 0; turn < 70; turn++) {
    model.replies({ text: `answer ${turn}` })
    await sotto.call('chats.send', { chatId, text: `question ${turn}` })
  }
  await expect(entry('answer 69')).toBeInViewport({ timeout: 60_000 })

  await page.reload()
  await expect(entry('answer 69')).toBeInViewport()
  await expect(entry('question 0')).not.toBeAttached()
  await expect(async () => {
    await page.getByRole('log').evaluate((log) => log.scrollTo({ top: -log.scrollHeight }))
    await expect(entry('question 0')).toBeInViewport({ timeout: 200 })
  }).toPass({ intervals: [0] })

  const release = Promise.withResolvers()
  model.replies(() => release.promise)
  await sotto.send('one more')
  await expect(entry('one more')).toBeInViewport()
  await sotto.composer.press('PageUp')
  await expect(entry('one more')).not.toBeInViewport()
  await entry('answer 55').scrollIntoViewIfNeeded()
  await expect(sotto.button('Jump to the end')).toBeVisible()
  const { y } = await entry('answer 55').boundingBox()
  release.resolve({ text: `${'line\n\n'.repeat(60)}the end` })
  await expect(entry('the end')).toBeAttached()
  expect(Math.abs((await entry('answer 55').boundingBox()).y - y)).toBeLessThan(2)
  await sotto.button('Jump to the end').click()
  await expect(entry('the end')).toBeInViewport()

  await page.reload()
  await page.getByRole('searchbox').fill('question 10')
  await page.getByRole('link', { name: /question 10$/ }).click()
  await expect(entry('question 10')).toBeInViewport()
})

test('a chat that goes on and on lets go of its early entries, and scrolling up brings them back', async ({
  launch,
}) => {
  const sotto = await launch({ record: false })
  const [{ id: chatId }] = await sotto.call('chats.list')
  const log = sotto.page.getByRole('log')
  for (let step = 0; step < 260; step++) await sotto.call('chats.send', { chatId, text: `/read_file step-${step}.` })
  await expect(log).toContainText('step-259.')
  await expect(log).not.toContainText('step-0.')
  await expect(async () => {
    await log.evaluate((scroller) => scroller.scrollTo({ top: -scroller.scrollHeight }))
    await expect(log).toContainText('step-0.', { timeout: 200 })
  }).toPass()
})
