import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { closeDialog, copySecret, readClipboard, revealDialog } from './secret-steps.ts'

const MINT = '/generate_secret {"label": "deploy key"}'

test('a minted secret is hidden, revealed once, and from then on masked', async ({ launch }) => {
  const sotto = await launch()
  await sotto.send(MINT)
  const dialog = revealDialog(sotto)
  await expect(dialog.getByRole('button')).toHaveText(['Copy', 'Reveal', 'Save to vault', 'Close'])
  const shown = dialog.getByRole('region', { name: 'Value' })
  await expect(shown).toHaveText(/^•+$/)
  await expect(shown).toBeFocused()
  await expect(sotto.button('Save to vault')).toBeDisabled()

  await sotto.button('Reveal').click()
  await expect(shown).toHaveText(/^\w{32}$/)
  const value = sotto.plant(await shown.textContent())
  const [{ id }] = await sotto.call('secrets.open')
  await expect(sotto.call('secrets.reveal', { id })).rejects.toThrow(/revealed once/)
  await closeDialog(sotto)
  await expect(sotto.call('secrets.copy', { id })).rejects.toThrow(/no longer held/)

  writeFileSync(join(sotto.workspace, 'note'), `it is ${value}\n`)
  await sotto.send('!cat note')
  await expect(sotto.page.getByText('it is [REDACTED]')).toBeVisible()
  await sotto.restart()
  await expect(sotto.page.locator('.offered-secret')).toContainText(/deploy key\[secret\]Revealed.*\d:\d\d/)
})

test('a reload loses nothing, and closing an untaken secret asks first', async ({ launch }) => {
  const sotto = await launch()
  await sotto.send(MINT)
  await expect(revealDialog(sotto)).toBeVisible()
  await sotto.page.reload()
  await sotto.button('Close').click()
  await sotto.button('Cancel').click()
  expect(await copySecret(sotto)).toMatch(/^\w{32}$/)
  await closeDialog(sotto)

  await sotto.send(MINT)
  await expect(revealDialog(sotto)).toBeVisible()
  await sotto.page.keyboard.press('Escape')
  await sotto.button('Discard').click()
  await expect(revealDialog(sotto)).toBeHidden()
  await expect(sotto.page.locator('.offered-secret')).toContainText(['Copied', 'Discarded without being taken'])
})

test('the clipboard is cleared after 45 seconds, unless something else is on it', async ({ launch }) => {
  const sotto = await launch()
  await sotto.electron.evaluate(() => {
    const real = globalThis.setTimeout
    globalThis.setTimeout = (work, delay, ...rest) => {
      if (delay === 45_000) globalThis.after45Seconds = work
      return real(work, delay, ...rest)
    }
  })
  const wait45Seconds = () => sotto.electron.evaluate(() => globalThis.after45Seconds())
  await sotto.send(MINT)
  await copySecret(sotto)
  await wait45Seconds()
  expect(await readClipboard(sotto)).toBe('')
  const selection = ({ clipboard }) => clipboard.selection?.readText() ?? clipboard.readText('selection')
  expect(await sotto.electron.evaluate(selection)).toBe('')

  await sotto.button('Copy').click()
  await expect.poll(() => readClipboard(sotto)).toHaveLength(32)
  await sotto.call('window.copy', { text: 'a shopping list' })
  await wait45Seconds()
  expect(await readClipboard(sotto)).toBe('a shopping list')
})

test('a token that a command prints can be claimed once from its marker', async ({ launch }) => {
  const token = `ghp_${random(36)}`
  const sotto = await launch({ secrets: [token] })
  writeFileSync(join(sotto.workspace, 'made'), `created ${token}\n`)
  await sotto.send('!cat made')
  const chip = sotto.page.getByRole('button', { name: /^\[REDACTED\].*claim/ })
  await chip.first().click()
  expect(await copySecret(sotto)).toBe(token)
  await closeDialog(sotto)
  await expect(chip).toHaveCount(0)
  await expect(sotto.page.getByTitle(/GitHub.*Copied.*no longer held/).first()).toHaveText('[REDACTED]')
})

test('an envelope cannot be sent to the window, at any depth', async ({ launch }) => {
  const value = random(32)
  const sotto = await launch({ secrets: [value] })
  const source = join(import.meta.dirname, '../../src-main/index.ts')
  const errors = await sotto.electron.evaluate(
    ({ BrowserWindow, ipcMain }, { source, value }) => {
      const load = process.getBuiltinModule('node:module').createRequire(source)
      const secret = new (load('./secrets/envelope.ts').SecretValue)(value)
      // A second window, since the audit's recorder stands in front of the first one's.
      const window = new BrowserWindow({ show: false })
      ipcMain.removeHandler('sotto:call')
      const ipc = new (load('./desktop/ipc.ts').Ipc)(window.webContents)
      const errors = [null, secret, { a: [{ b: new Map([['c', secret]]) }] }].map((payload) => {
        try {
          ipc.emit('secrets.changed', payload)
          return 'It was sent.'
        } catch (error) {
          return error.message
        }
      })
      window.destroy()
      return errors
    },
    { source, value },
  )
  expect(errors).toEqual(['It was sent.', ...Array(2).fill(expect.stringMatching(/serialize|cloned/))])
  expect(errors.join()).not.toContain(value)
})
