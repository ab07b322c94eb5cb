// An audit that finds nothing means something only if it can find a leak in each place.
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { random } from '../support/fakes.ts'
import { Sotto } from '../support/sotto.ts'

test('the audit finds a planted leak in each place', async () => {
  const sotto = await Sotto.launch({ model: true })
  try {
    // The app is never told that this is a secret, so it goes everywhere.
    const leak = sotto.plant(random(24))
    expect(await sotto.audit()).toEqual([])

    sotto.model.replies({ status: 400, error: leak })
    await sotto.send(`Here is ${leak}`)
    await expect(sotto.button('Retry')).toBeVisible()
    await sotto.electron.evaluate((_electron, text) => process.stdout.write(text), leak)
    await expect
      .poll(async () => (await sotto.audit()).sort())
      .toEqual(['DOM', 'IPC', 'app.db-wal', 'console', 'logs/app.log', 'model request'])
  } finally {
    await sotto.dispose()
  }
})

test('the audit finds a leak that only the decoded output holds', async () => {
  const sotto = await Sotto.launch()
  try {
    const leak = sotto.plant(random(24))
    const lines = Array.from({ length: 20_000 }, (_, line) => (line === 10_000 ? leak : `line ${line}`))
    appendFileSync(join(sotto.workspace, 'log'), lines.join('\n'))
    await sotto.send('!cat log')
    await expect(sotto.page.getByText('line 19999')).toBeVisible()
    await sotto.stop()
    expect(readFileSync(join(sotto.home, 'app.db')).includes(leak)).toBe(false)
    expect(await sotto.audit()).toContain('app.db, decoded')
  } finally {
    await sotto.dispose()
  }
})
