// The app's main job from end to end. The audit that follows every test looks for each planted value.
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { startModel } from '../support/model.ts'

const command = (text, more) => ({ tool: 'run_command', args: { command: text, ...more } })
const secretDialog = ({ page }) => page.getByRole('dialog', { name: 'One-time secret' })

test('a chat with Anthropic in a picked folder survives a restart', async ({ launch }) => {
  const model = await startModel()
  const key = random(40)
  const sotto = await launch({ secrets: [key], env: { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: model.url } })
  sotto.model = model
  const picked = join(sotto.userHome, 'project')
  mkdirSync(picked)
  await sotto.electron.evaluate(({ dialog }, folder) => {
    dialog.showOpenDialog = async () => ({ filePaths: [folder] })
  }, picked)
  await sotto.button('Choose a workspace').click()
  await expect(sotto.button('Workspace: project')).toBeVisible()

  model.replies({ tool: 'list_files' }, { text: 'The folder is empty.' })
  await sotto.send('What is here?')
  await expect(sotto.page.getByText('The folder is empty.')).toBeVisible()
  expect(model.requests[0]).toMatchObject({ path: '/v1/messages', text: expect.stringContaining(picked) })

  await sotto.restart()
  await expect(sotto.page.getByText('The folder is empty.')).toBeVisible()
  await expect(sotto.button('Workspace: project')).toBeVisible()
})

test('the tour needs no model: it hides a fresh key and mints a secret', async ({ launch }) => {
  const sotto = await launch()
  await sotto.button('Take the tour').click()
  await secretDialog(sotto).getByRole('button', { name: 'Copy' }).click()
  await expect(secretDialog(sotto)).toContainText('Copied')
  sotto.plant(await sotto.electron.evaluate(({ clipboard }) => clipboard.readText()))
  await secretDialog(sotto).getByRole('button', { name: 'Close' }).click()

  await expect(sotto.page.getByText('Deployed with the key [REDACTED]')).toBeVisible()
  await sotto.page.getByRole('button', { name: /REDACTED/ }).click()
  await secretDialog(sotto).getByRole('button', { name: 'Reveal' }).click()
  await expect(secretDialog(sotto).getByLabel('Value')).toHaveText(/^ghp_\w{36}$/)
  sotto.plant(await secretDialog(sotto).getByLabel('Value').textContent())
})

test('the person denies one command, allows another, watches it and stops it', async ({ launch }) => {
  const sotto = await launch({ model: true })
  await sotto.call('settings.update', { approvals: 'ask' })
  sotto.model.replies(command('touch denied'), command('echo "so $((1 + 1)) far"; sleep 600'))
  await sotto.send('Go')
  await sotto.button('Deny').click()
  await expect(sotto.page.getByRole('region', { name: 'Approval' })).toContainText('sleep 600')
  await sotto.button('Allow').click()
  await expect(sotto.page.getByText('so 2 far')).toBeVisible()
  await sotto.button('Stop').click()
  await expect(sotto.button('Continue')).toBeVisible()
  await expect(sotto.page.getByText('so 2 far')).toBeVisible()
  expect(existsSync(join(sotto.workspace, 'denied'))).toBe(false)
})

test('a persistent shell keeps its state, and known values are masked on every path', async ({ launch }) => {
  const token = random(32)
  const sotto = await launch({ model: true, secrets: [token], env: { DEPLOY_TOKEN: token } })
  await sotto.call('settings.update', { approvals: 'never' })
  sotto.model.replies(
    command('export COPY="$DEPLOY_TOKEN"', { shell: 'new' }),
    ({ result }) => command('echo "copy $COPY, key <$OPENAI_API_KEY>"', { shell: result.result.shell }),
    ({ result }) => ({ text: `I saw: ${result.result.output.replaceAll(/[<>]/g, '"')}` }),
  )
  await sotto.send('Go')
  await expect(sotto.page.getByText('I saw: copy [REDACTED], key ""')).toBeVisible()

  await sotto.send(`!echo "mine ${sotto.env.OPENAI_API_KEY}" | rev | rev >&2`)
  await expect(sotto.page.getByText('mine [REDACTED]', { exact: true })).toBeVisible()
})

test('the agent gets a bounded preview of a long output and pages to its middle', async ({ launch }) => {
  const sotto = await launch({ model: true })
  await sotto.call('settings.update', { approvals: 'never' })
  let preview
  sotto.model.replies(
    command('seq -f "line %g." 1 300000'),
    ({ last, result }) => {
      preview = last
      return { tool: 'read_output', args: { output_id: result.result.output_id, line: 150_000 } }
    },
    ({ result }) => ({ text: `It starts with ${result.result.text.split('\n')[0]}` }),
  )
  await sotto.send('Go')
  await expect(sotto.page.getByText('It starts with line 150000.')).toBeVisible()
  expect(Buffer.byteLength(preview)).toBeLessThanOrEqual(24 * 1024)
  expect(preview).toMatch(/line 1\..*line 300000\./s)
  expect(preview).not.toContain('line 150000.')
})

test("the agent's secret reaches only the person, and is masked when printed later", async ({ launch }) => {
  const sotto = await launch({ model: true })
  sotto.model.replies({ tool: 'generate_secret', args: { label: 'Session key' } }, { text: 'Made.' })
  await sotto.send('Make a key')
  await secretDialog(sotto).getByRole('button', { name: 'Reveal' }).click()
  await expect(secretDialog(sotto).getByLabel('Value')).not.toContainText('•')
  const value = sotto.plant(await secretDialog(sotto).getByLabel('Value').textContent())
  await secretDialog(sotto).getByRole('button', { name: 'Close' }).click()
  await expect(secretDialog(sotto)).toBeHidden()
  await expect(sotto.page.getByText('Made.')).toBeVisible()
  expect(sotto.model.requests.at(-1).text).toContain('[secret]')

  await sotto.send(`!echo 'again ${value}' | tee typed`)
  await expect(sotto.page.getByText('again [REDACTED]', { exact: true })).toBeVisible()
  expect(readFileSync(join(sotto.workspace, 'typed'), 'utf8')).toBe(`again ${value}\n`)
})

test('a turn cut by a crash comes back as interrupted and goes on', async ({ launch }) => {
  const sotto = await launch({ model: true })
  await sotto.call('settings.update', { approvals: 'never' })
  sotto.model.replies(command('echo "at $((2 + 2))"; sleep 20'), { text: 'Going on.' })
  await sotto.send('Go')
  await expect(sotto.page.getByText('at 4')).toBeVisible()
  await sotto.restart('SIGKILL')
  await expect(sotto.page.getByText('This turn was interrupted')).toBeVisible()
  await sotto.button('Continue').click()
  await expect(sotto.page.getByText('Going on.')).toBeVisible()
})
