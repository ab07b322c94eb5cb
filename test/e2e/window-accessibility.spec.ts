import { AxeBuilder } from '@axe-core/playwright'
import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { menu } from '../support/window.ts'

async function seriousViolations(page) {
  // The usual mode opens a second page, which Electron can't.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze()
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))
}

const ANSWER = [
  '## Found it',
  'See [the guide](https://example.com) and `port`.',
  '- [x] read\n- [ ] fix',
  '```js\n// why\nconst port = Number("80") + 1\n```',
  '| a | b |\n|---|---|\n| 1 | 2 |',
].join('\n\n')

for (const theme of ['light', 'dark']) {
  test(`axe finds nothing serious on any screen: ${theme}`, async ({ launch }) => {
    test.slow()
    const sotto = await launch({ model: true, record: false, env: { DEPLOY_TOKEN: random(32) } })
    const { page, model } = sotto
    const check = async (place, shown) => {
      await expect(shown).toBeVisible()
      expect.soft(await seriousViolations(page), place).toEqual([])
    }
    await sotto.call('settings.update', { theme, approvals: 'ask' })
    await check('the first screen', sotto.button('Ask for everything'))

    await sotto.composer.fill('/')
    await check('completion', page.getByRole('listbox'))
    await sotto.send('/run_command')
    await check('a tool’s form', page.getByRole('dialog'))
    await page.keyboard.press('Escape')
    await expect(page.getByRole('dialog')).toBeHidden()

    await sotto.send('/write_file {"path": "a.txt", "content": "hello"}')
    model.replies(
      { text: ANSWER, reasoning: 'Hm', tool: 'run_command', args: { command: 'echo $DEPLOY_TOKEN; ls missing' } },
      { tool: 'ask_user', args: { question: 'The password?', sensitive: true } },
      { status: 401 },
    )
    await sotto.send('go')
    await check('an approval', sotto.button('Allow'))
    await sotto.button('Allow').click()
    await check('a question', sotto.button('Reply'))
    await sotto.button('Dismiss').click()
    await expect(sotto.button('Retry')).toBeVisible()
    await sotto.button('Open output').click()
    await check('an error and the output panel', sotto.button('Hide output'))
    await sotto.button('Hide output').click()

    for (const screen of ['outputs', 'secrets', 'presets', 'runs', 'servers', 'settings']) {
      await menu(sotto, screen)
      await check(screen, page.getByRole('heading', { level: 1, name: screen }))
    }
    await sotto.button('Choose model').click()
    await check('the model list', page.getByRole('dialog').getByRole('radio').first())
    await page.keyboard.press('Escape')

    await menu(sotto, 'focus-composer')
    await sotto.send('/generate_secret')
    await check('the one-time dialog', page.getByRole('dialog', { name: 'One-time secret' }))
  })
}

test('the check fails on a button without a name', async ({ launch }) => {
  const { page } = await launch({ record: false })
  await page.getByRole('button', { name: 'New chat' }).evaluate((button) => {
    button.removeAttribute('aria-label')
    button.removeAttribute('title')
  })
  expect(await seriousViolations(page)).toEqual([expect.stringContaining('button-name')])
})
