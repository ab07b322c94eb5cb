// The page's process is killed again and again, each time with a secret still to be taken and a command running.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { storedText } from '../driver.ts'
import { eventually, median } from '../rig.ts'

const KILLS = 21

export async function run(rig) {
  const { sotto, driver, report } = await rig.launch()
  const chatId = await driver.newChat()
  // Playwright loses a page that has crashed, so this one is reached through the main process.
  const inPage = (code) =>
    sotto.electron.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      code,
    )
  const call = async (...args) => (await inPage(`window.sotto.call(...${JSON.stringify(args)})`)).value
  const press = (name) =>
    eventually(() =>
      inPage(`[...document.querySelectorAll('dialog[open] button')].find((b) => b.innerText === '${name}').click()`),
    )

  const times = []
  for (let kill = 0; kill < Math.max(3, rig.scaled(KILLS)); kill++) {
    const wait = `echo before; until [ -e go ]; do sleep 0.02; done; rm go; echo after`
    await call('chats.send', { chatId, text: `/generate_secret key ${kill}` })
    await call('chats.send', { chatId, text: `!${wait}` })
    await eventually(async () => assert.equal((await call('secrets.open')).length, 1))
    await sleep(rig.random() * 200)

    const start = performance.now()
    await sotto.electron.evaluate(killPage)
    await press('Copy')
    times.push(performance.now() - start)
    await eventually(async () => assert.equal((await call('secrets.open'))[0].taken, true))
    const value = sotto.plant(await sotto.electron.evaluate(({ clipboard }) => clipboard.readText()))
    assert.match(value, /^\w{32}$/)
    assert.equal(await call('secrets.reveal', { id: (await call('secrets.open'))[0].id }), value)
    await press('Close')

    writeFileSync(join(sotto.workspace, 'go'), '')
    await eventually(async () => assert.equal((await call('chats.list'))[0].state, 'idle'))
    const { result } = (await call('chats.entries', { chatId })).entries.at(-1)
    assert.equal(String(storedText(sotto, result.output_id)), 'before\nafter\n')
    assert.deepEqual(await call('secrets.open'), [])
    await rig.sample()
  }
  report.figure('Kills, with no secret lost', times.length, '')
  report.figure('From a kill until the dialog is back', median(times), 'ms')
}

/** Runs in the main process. */
function killPage({ BrowserWindow }) {
  const page = BrowserWindow.getAllWindows()[0].webContents
  process.kill(page.getOSProcessId(), 'SIGKILL')
  return new Promise((resolve) => page.once('did-finish-load', () => resolve()))
}
