// What a person does with secrets in the window.
import { expect } from '@playwright/test'

export const revealDialog = ({ page }) => page.getByRole('dialog', { name: 'One-time secret', exact: true })

export const readClipboard = ({ electron }) => electron.evaluate(({ clipboard }) => clipboard.readText())

/** Copies the secret in the dialog, and has the audit look for it from then on. */
export async function copySecret(sotto) {
  await revealDialog(sotto).getByRole('button', { name: 'Copy', exact: true }).click()
  await expect(revealDialog(sotto)).toContainText('Copied.')
  return sotto.plant(await readClipboard(sotto))
}

export async function closeDialog(sotto) {
  await revealDialog(sotto).getByRole('button', { name: 'Close', exact: true }).click()
  await expect(revealDialog(sotto)).toBeHidden()
}

export async function showSecrets({ page }) {
  await page.getByRole('button', { name: 'Secrets', exact: true }).click()
  await page.getByRole('heading', { name: 'Vault' }).waitFor()
}

export async function addSecret(sotto, name, value) {
  await sotto.button('Add a secret').click()
  await sotto.page.getByRole('textbox', { name: 'Name' }).fill(name)
  await sotto.page.getByRole('textbox', { name: 'Value' }).fill(value)
  await sotto.button('Add').click()
  await expect(sotto.page.getByRole('dialog')).toBeHidden()
}
