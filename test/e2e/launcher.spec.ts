import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium, expect, test } from '@playwright/test'

const SOTTO = join(import.meta.dirname, '../../scripts/sotto.mjs')

test('sotto FOLDER opens the app there, a second one hands its folder over, and a signal quits', async () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sotto-launcher-')))
  for (const name of ['first folder', 'second']) mkdirSync(join(root, name))
  const options = { cwd: root, env: { ...process.env, HOME: root, SOTTO_HOME: join(root, 'data') } }
  const app = spawn('node', [SOTTO, 'first folder', '--remote-debugging-port=0'], options)
  const exited = once(app, 'exit')
  try {
    let said = ''
    app.stderr.on('data', (text) => {
      said += text
    })
    await expect.poll(() => said).toMatch(/ws:\S+\n/)
    const [context] = (await chromium.connectOverCDP(said.match(/ws:\S+/)[0])).contexts()
    const page = context.pages()[0] ?? (await context.waitForEvent('page'))

    async function expectWorkspace(name) {
      await expect(page.getByText(name).first()).toBeVisible()
      const composer = page.getByRole('textbox', { name: 'Message', exact: true })
      await composer.fill('!echo "in $PWD, as Node: $ELECTRON_RUN_AS_NODE."')
      await composer.press('Enter')
      await expect(page.getByText(`in ${join(root, name)}, as Node: .`)).toBeVisible()
    }
    await expectWorkspace('first folder')
    expect(await once(spawn('node', [SOTTO, 'second'], options), 'exit')).toEqual([0, null])
    await expectWorkspace('second')
  } finally {
    app.kill('SIGTERM')
    await exited
    rmSync(root, { recursive: true, force: true, maxRetries: 5 })
  }
  expect(await exited).toEqual([0, null])
})
