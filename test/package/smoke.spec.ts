// Uses everything that packaging can break: native modules, workers, helper programs and bundled files.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'

test('the packaged app masks a command in a persistent shell, and searches its output and files', async ({
  launch,
}) => {
  const secret = random(32)
  const sotto = await launch({
    packaged: process.env.SOTTO_PACKAGED,
    env: { API_TOKEN: secret },
    secrets: [secret],
    model: true,
  })
  expect(await sotto.electron.evaluate(({ app }) => app.getAppPath())).toMatch(/app\.asar$/)
  writeFileSync(join(sotto.workspace, 'notes.txt'), 'a needle\n')

  const isWindows = process.platform === 'win32'
  const results = []
  const after =
    (next) =>
    ({ result: { result } }) => {
      results.push(result)
      return next(result)
    }
  sotto.model.replies(
    { tool: 'run_command', args: { command: `echo "key $${isWindows ? 'env:' : ''}API_TOKEN"`, shell: 'new' } },
    after(({ output_id }) => ({ tool: 'search_output', args: { output_id, pattern: '^key' } })),
    after(() => ({ tool: 'search_files', args: { pattern: 'needle' } })),
    after(() => ({ text: 'All done.' })),
  )
  await sotto.send('Try everything.')
  // Windows has no sandbox, so the command is asked about.
  if (isWindows) await sotto.button('Allow').click()
  await expect(sotto.page.getByText('All done.')).toBeVisible()

  const [ran, matched, found] = results
  expect(ran).toMatchObject({ exit_code: 0, output: expect.stringContaining('key [REDACTED]'), sandboxed: !isWindows })
  expect(matched.total_matches).toBe(1)
  expect(JSON.stringify(found)).toContain('a needle')
  expect(JSON.stringify(await sotto.call('presets.list'))).toContain('telegram_send_message')
})
