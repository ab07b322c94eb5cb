import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'

test('Markdown is formatted, shows markers as chips and loads nothing', async ({ launch }) => {
  const token = random(32)
  const sotto = await launch({ model: true, env: { DEPLOY_TOKEN: token }, secrets: [token] })
  const { page, model, electron } = sotto
  const answer = page.locator('.answer').last()
  const code = `const token = "${token}"\n\n  return token`
  model.replies({
    chunkSize: 7,
    text: [
      '## Plan',
      `${token}: is not a link definition, and **${token}**(x) is no link.`,
      `\`\`\`js\n${code}\n\`\`\``,
      '| a | b |\n|---|---|\n| 1 | 2 |',
      `![chart](${model.url}/chart.png) <img src="${model.url}/raw.png"> [docs](${model.url}/docs)`,
      '[script](javascript:alert(1)) [file](file:///notes.txt)',
    ].join('\n\n'),
  })
  await sotto.send('write')
  await expect(sotto.button('Copy answer')).toBeAttached()

  await expect(answer.getByRole('heading')).toHaveText('Plan')
  await expect(answer.getByRole('cell')).toHaveText(['1', '2'])
  await expect(answer.locator('.hljs-keyword')).toHaveText(['const', 'return'])
  await expect(answer.getByTitle('DEPLOY_TOKEN')).toHaveText(Array(3).fill('[REDACTED]'))
  await expect(answer).toContainText('<img src=')
  await expect(answer.locator('img')).toHaveCount(0)
  await expect(answer.locator('a[href^="javascript"], a[href^="file"]')).toHaveCount(0)

  await sotto.button('Copy code').click()
  await expect
    .poll(() => electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(code.replace(token, '[REDACTED]'))

  await electron.evaluate(({ shell }) => {
    shell.openExternal = async (url) => {
      globalThis.opened = url
    }
  })
  await answer.getByRole('link', { name: 'docs' }).click()
  await expect.poll(() => electron.evaluate(() => globalThis.opened)).toBe(`${model.url}/docs`)
  expect(model.requests.filter(({ path }) => !path.startsWith('/v1/'))).toEqual([])

  await test.step('nesting too deep to parse is shown as it was written', async () => {
    model.replies({ text: `${'>'.repeat(50_000)} deep`, chunkSize: 5000 })
    await sotto.send('again')
    await expect(answer).toContainText('>>>>>>>> deep')
  })
})
