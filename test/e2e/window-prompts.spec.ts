import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { menu } from '../support/window.ts'

const run = (command) => ({ tool: 'run_command', args: { command } })

test('approvals show exactly what will run, and work by keyboard', async ({ launch }) => {
  const sotto = await launch({ model: true })
  const { page, model } = sotto
  const approval = page.getByRole('region', { name: 'Approval' })
  await sotto.call('settings.update', { approvals: 'ask' })
  model.replies({ calls: [run('echo safe\u202e\u200b\necho more'), run('echo $((6 * 7))')] }, { text: 'Finished' })
  await sotto.send('go')

  await expect(approval).toContainText(`Run these 2 lines in ${sotto.workspace}`)
  await expect(approval.locator('pre')).toHaveText('echo safeU+202EU+200B\necho more')
  for (const name of ['Allow', 'Deny', 'Stop']) await expect(page.getByRole('button', { name })).toHaveCount(1)
  await expect(page.getByLabel('Message')).toHaveCount(1)
  await sotto.button('Deny').dblclick({ delay: 100 })

  await expect(approval.locator('pre')).toHaveText('echo $((6 * 7))')
  await approval.getByRole('checkbox', { name: 'Remember' }).check()
  await sotto.composer.press('Shift+Tab')
  await expect(sotto.button('Allow')).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(page.getByText('Finished')).toBeVisible()
  await expect(page.locator('.tool-card')).toContainText(['Denied', '42'])
  await expect(sotto.composer).toBeFocused()

  await menu(sotto, 'settings')
  const remembered = page.getByRole('list', { name: 'Remembered approvals' })
  await expect(remembered).toContainText('echo $((6 * 7))')
  await sotto.button('Forget').click()
  await expect(remembered).toBeHidden()
})

test('a sensitive answer is typed into a password field, and its use names where it goes', async ({ launch }) => {
  const sotto = await launch({ model: true })
  const { page, model } = sotto
  const password = sotto.plant(random(20))
  model.replies(
    { tool: 'ask_user', args: { question: 'Which user?' } },
    { tool: 'ask_user', args: { question: 'The password?', sensitive: true } },
    ({ last }) => ({
      tool: 'run_command',
      args: { command: 'echo $PASS', secrets: { PASS: /"handle":"(.+?)"/.exec(last)[1] } },
    }),
  )
  await sotto.send('log in')

  const answer = page.getByLabel('Answer', { exact: true })
  await expect(answer).toBeFocused()
  await page.keyboard.type('ada\n')
  await expect(answer).toHaveAttribute('type', 'password')
  await expect(answer).toBeFocused()
  await page.keyboard.type(password)
  expect(await page.content()).not.toContain(password)
  await page.keyboard.press('Enter')

  await expect(page.getByRole('region', { name: 'Approval' })).toContainText(/Give the secret .+ to .*PASS/)
  await expect(page.locator('.tool-card')).toContainText(['ada', 'The password?', 'Waiting for you'])

  await sotto.restart('SIGKILL')
  model.replies({ text: 'Going on' })
  await sotto.button('Continue').click()
  await expect(sotto.page.getByText('Going on')).toBeVisible()
})
