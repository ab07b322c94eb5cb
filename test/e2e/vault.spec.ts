import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base, expect } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { startKeyring } from '../support/keyring.ts'
import { addSecret, closeDialog, copySecret, showSecrets } from './secret-steps.ts'

const test = base.extend({
  // Automatic fixtures start first and end last, so the keyrings outlive the app.
  newKeyring: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const started = []
      await use(async () => started[started.push(await startKeyring()) - 1])
      await Promise.all(started.map((keyring) => keyring.close()))
    },
    { auto: true },
  ],
})

const vault = ({ page }) => page.getByRole('list', { name: 'Vault' })

/** What a command gets when it is given the vault's `name`. */
async function seenByCommand(sotto, name) {
  const file = random(8)
  const command = `printf %s "$IT" > ${file}; echo wrote-$((1 + 1))-${file}`
  await sotto.send(`/run_command ${JSON.stringify({ command, secrets: { IT: name } })}`)
  await sotto.button('Allow').click()
  await expect(sotto.page.getByText(`wrote-2-${file}`).first()).toBeVisible()
  return readFileSync(join(sotto.workspace, file), 'utf8')
}

test.describe('with gnome-keyring', () => {
  test.skip(process.platform !== 'linux', 'gnome-keyring runs only on Linux')

  test('a saved secret outlasts restarts, and a changed or locked keyring leaves it whole', async ({
    launch,
    newKeyring,
  }) => {
    const [keyring, other] = await Promise.all([newKeyring(), newKeyring()])
    const sotto = await launch({ env: keyring.env, args: keyring.args })
    await sotto.send('/generate_secret {"label": "deploy key"}')
    const value = await copySecret(sotto)
    await sotto.button('Save to vault').click()
    await expect(sotto.page.getByRole('dialog')).toContainText('Saved in the vault as DEPLOY_KEY')
    await closeDialog(sotto)

    async function restartWith({ env }) {
      Object.assign(sotto.env, env)
      await sotto.restart()
    }
    async function expectLocked() {
      await showSecrets(sotto)
      await expect(vault(sotto)).toContainText(/DEPLOY_KEY.*Locked/)
      const [{ id }] = (await sotto.call('vault.list')).entries
      await expect(sotto.call('vault.replace', { id, value: random(32) })).rejects.toThrow(
        /can't be opened or overwritten/,
      )
    }
    await restartWith(other)
    await expectLocked()
    await other.lock()
    await restartWith(other)
    await expectLocked()
    await expect(sotto.page.getByText('The system keyring is missing or locked.')).toBeVisible()

    await restartWith(keyring)
    expect(await seenByCommand(sotto, 'DEPLOY_KEY')).toBe(value)
    await showSecrets(sotto)
    await expect(vault(sotto)).toContainText('last used just now')
    await expect(sotto.page.getByRole('list', { name: 'History' })).toContainText(
      /Used for.*Saved in the vault.*Copied/,
    )
  })
})

test('with no keyring the vault says so, and can be added to, renamed, replaced and emptied', async ({ launch }) => {
  const [first, second] = [random(32), `${random(32)}\n${random(32)}`]
  const sotto = await launch({ secrets: [first, second], args: ['--password-store=basic'] })
  await showSecrets(sotto)
  await expect(sotto.page.getByText('The system keyring is missing or locked.')).toBeVisible()
  await addSecret(sotto, 'OLD_NAME', first)
  await expect(vault(sotto)).toContainText(/OLD_NAME.*Until Sotto quits.*never used/)

  await sotto.button('Rename OLD_NAME').click()
  await sotto.page.getByRole('textbox', { name: 'Name' }).fill('NEW_NAME')
  await sotto.button('Rename').click()
  await sotto.button('Replace NEW_NAME').click()
  await sotto.page.getByRole('textbox', { name: 'New value' }).fill(second)
  await sotto.page.keyboard.press('Enter')
  await expect(sotto.page.getByRole('dialog')).toBeHidden()
  await sotto.page.reload()
  expect(await seenByCommand(sotto, 'NEW_NAME')).toBe(second)

  await showSecrets(sotto)
  await sotto.button('Delete NEW_NAME').click()
  await sotto.button('Delete').click()
  await expect(sotto.page.getByText('The vault is empty')).toBeVisible()
})
