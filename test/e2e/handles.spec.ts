import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'dotenv'
import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'
import { closeDialog, copySecret, revealDialog } from './secret-steps.ts'

test('the agent makes a database password and a user with it, without seeing it', async ({ launch }) => {
  const sotto = await launch({ model: true })
  const command = `printf "CREATE USER app PASSWORD '%s';\\n" "$DB_PASS" | tee user.sql`
  let handle
  let ran
  sotto.model.replies(
    { tool: 'generate_secret', args: { label: 'database password' } },
    ({ result }) => {
      handle = result.secrets[0].handle
      return { tool: 'run_command', args: { command, secrets: { DB_PASS: handle } } }
    },
    ({ result }) => {
      ran = result.result
      return { text: 'The user exists.' }
    },
    () => ({ tool: 'run_command', args: { command, secrets: { DB_PASS: handle } } }),
    ({ result }) => ({ text: `Refused: ${result.error}` }),
  )
  await sotto.send('Create a database password and a user with it.')
  const password = await copySecret(sotto)
  await closeDialog(sotto)

  const approval = sotto.page.getByRole('region', { name: 'Approval' })
  await expect(approval).toContainText('database password')
  await expect(approval).toContainText(command)
  await expect(approval).toContainText('to $DB_PASS of this command')
  await sotto.button('Allow').click()
  await expect(sotto.page.getByText('The user exists.')).toBeVisible()
  expect(readFileSync(join(sotto.workspace, 'user.sql'), 'utf8')).toBe(`CREATE USER app PASSWORD '${password}';\n`)
  expect(ran.output).toContain("PASSWORD '[REDACTED]'")
  await expect(sotto.page.locator('.offered-secret')).toContainText(/Copied.*Used for/)

  await sotto.send('Once more.')
  await expect(sotto.page.getByText(`Refused: The handle "${handle}" is unknown or has expired.`)).toBeVisible()
})

test('one field of a JSON output is enveloped, its id stays readable, and it goes into .env', async ({ launch }) => {
  const value = random(36)
  const sotto = await launch({ model: true, secrets: [value] })
  writeFileSync(join(sotto.workspace, 'key.json'), JSON.stringify({ id: 'key_8841', material: value }))
  let seen
  sotto.model.replies(
    { tool: 'run_command', args: { command: 'cat key.json', secret_output: ['/material'] } },
    ({ last, result }) => {
      seen = last
      return { tool: 'store_secret', args: { secret: result.secrets[0].handle, name: 'SIGNING_KEY', path: '.env' } }
    },
    { text: 'It is in .env.' },
  )
  await sotto.send('Make a key.')
  expect(await copySecret(sotto)).toBe(value)
  await closeDialog(sotto)
  await sotto.button('Allow').click()
  await expect(sotto.page.getByText('It is in .env.')).toBeVisible()
  expect(seen).toMatch(/key_8841.*\[secret\]/)
  expect(parse(readFileSync(join(sotto.workspace, '.env')))).toEqual({ SIGNING_KEY: value })
})

test('a sensitive answer reaches a command by its handle, and is not offered back', async ({ launch }) => {
  const key = random(32)
  const sotto = await launch({ model: true, secrets: [key] })
  sotto.model.replies(
    { tool: 'ask_user', args: { question: 'What is the API key?', sensitive: true } },
    ({ result }) => ({
      tool: 'run_command',
      args: { command: 'printf %s "$KEY" | tee got', secrets: { KEY: result.secrets[0].handle } },
    }),
    { text: 'Used it.' },
  )
  await sotto.send('Call the API.')
  const field = sotto.page.locator('input[type=password]')
  await field.fill(key)
  await field.press('Enter')
  await sotto.button('Allow').click()
  await expect(sotto.page.getByText('Used it.')).toBeVisible()
  await expect(revealDialog(sotto)).toBeHidden()
  expect(readFileSync(join(sotto.workspace, 'got'), 'utf8')).toBe(key)
})
