// `npm run pictures` draws resources/icon.png from the icon's SVG, and takes docs/screenshot.png of the built app.
// The command, its output and the masking are real. The model's words come from the tests' stand-in.
import assert from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { HEX, random } from './support/fakes.ts'
import { seedChats } from './support/seed-chats.ts'
import { Sotto } from './support/sotto.ts'
import { resize } from './support/window.ts'

const ROOT = join(import.meta.dirname, '..')
const HOUR = 3_600_000

const EARLIER_CHATS = [
  ['Find the flaky checkout test', 1],
  ['Rotate the webhook secret', 2],
  ['Why is the Docker build so slow?', 26],
  ['Upgrade to Postgres 17', 80],
  ['Trace the 502s in last night’s log', 100],
].map(([title, hours]) => ({ title, updatedAt: Date.now() - hours * HOUR }))

const DEPLOY = String.raw`#!/bin/sh
. ./.env
seq 1 184000 | sed 's/.*/uploaded chunk &/'
printf '\033[32m✓\033[0m uploaded 184000 chunks\n'
echo "connecting to $DATABASE_URL"
echo "> POST /v2/releases"
echo "> Authorization: Bearer $DEPLOY_TOKEN"
echo "< HTTP/2 403"
printf '\033[31merror\033[0m: this token lacks the scope releases:write\n'
exit 1
`

const ANSWER = `The upload finished, but the release was refused: \`DEPLOY_TOKEN\` lacks the **releases:write** scope.

Give the token that scope and I’ll run the deploy again. I never saw its value, so there is nothing to rotate.`

function prepare(sotto) {
  sotto.workspace = join(sotto.workspace, 'storefront')
  mkdirSync(sotto.workspace)
  writeFileSync(join(sotto.workspace, 'deploy.sh'), DEPLOY, { mode: 0o755 })
  writeFileSync(
    join(sotto.workspace, '.env'),
    `DEPLOY_TOKEN=${sotto.plant(random(40, HEX))}\nDATABASE_URL=postgres://shop:${sotto.plant(random(20))}@db.staging:5432/shop\n`,
  )
  seedChats(sotto, EARLIER_CHATS)
}

/** With the margin that macOS expects around an icon. */
function drawIcon(logo) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1024, height: 1024 })
  canvas.getContext('2d').drawImage(logo, 100, 100, 824, 824)
  return canvas.toDataURL().split(',')[1]
}

const sotto = await Sotto.launch({
  model: true,
  env: { SOTTO_MODEL: 'local-model' },
  args: ['--force-device-scale-factor=1.25'],
  before: prepare,
})
try {
  const { page, model } = sotto
  writeFileSync(join(ROOT, 'resources/icon.png'), await page.locator('nav img').evaluate(drawIcon), 'base64')

  await resize(sotto, 1200, 760)
  await sotto.call('settings.update', { theme: 'light', approvals: 'ask' })
  model.replies(
    { text: 'I’ll run it and read the log.', tool: 'run_command', args: { command: './deploy.sh staging' } },
    { text: ANSWER },
  )
  await sotto.send('The staging deploy fails. Find out why.')
  await sotto.button('Allow').click()
  await sotto.button('Copy answer').nth(1).waitFor({ state: 'attached' })
  await sotto.button('Stop').waitFor({ state: 'hidden' })
  await sotto.call('settings.update', { approvals: 'sandbox' })
  await page.getByText('lacks the scope').waitFor()
  await page.mouse.move(0, 0)
  assert.deepEqual(await sotto.audit(), [])
  await page.screenshot({ path: join(ROOT, 'docs/screenshot.png') })
} finally {
  await sotto.dispose()
}
