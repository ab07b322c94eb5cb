import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { AxeBuilder } from '@axe-core/playwright'
import { everything, everythingOverHttp, filesystem, scripted } from '../mcp/client/programs.ts'
import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'

async function paste(sotto, json) {
  await sotto.page.getByRole('textbox', { name: 'Configuration' }).fill(json)
  await sotto.button('Add').click()
}

const rowOf = ({ page }, name) =>
  page.getByRole('listitem').filter({ has: page.getByRole('button', { name: `Remove ${name}` }) })

test('pasted servers connect, and their credentials reach no record', async ({ launch }) => {
  const [token, header] = [random(40), random(40)]
  const sotto = await launch({ model: true, secrets: [token, header] })
  const remote = await everythingOverHttp(sotto.userHome)
  try {
    await sotto.button('MCP servers').click()
    await sotto.button('Add servers').click()
    const mcpServers = {
      local: everything({ SERVICE_TOKEN: token }),
      remote: { url: `${remote.url}/mcp`, headers: { Authorization: `Bearer ${header}` } },
      broken: { command: 'sh', args: ['-c', 'echo "bad key $API_TOKEN" >&2'], env: { API_TOKEN: token } },
    }
    await paste(sotto, JSON.stringify({ mcpServers }).slice(0, -1))
    await expect(sotto.page.getByRole('alert')).toContainText('not valid JSON')
    await paste(sotto, JSON.stringify({ mcpServers }))
    for (const name of ['local', 'remote']) await expect(rowOf(sotto, name)).toContainText('Connected')
    await expect(rowOf(sotto, 'broken')).toContainText('bad key [REDACTED]')
    expect(remote.requests[0].headers.authorization).toBe(`Bearer ${header}`)
    expect(
      (await new AxeBuilder({ page: sotto.page }).setLegacyMode().include('.screen').analyze()).violations,
    ).toEqual([])

    await sotto.button('New chat').first().click()
    sotto.model.replies({ tool: 'local__get-env' }, ({ result }) => ({
      text: result.result.text.match(/"SERVICE.*"/)[0],
    }))
    await sotto.send('What is in its environment?')
    await sotto.button('Allow').click()
    await expect(sotto.page.getByRole('paragraph').filter({ hasText: '"SERVICE_TOKEN": "[REDACTED]"' })).toBeVisible()
  } finally {
    await remote.close()
  }
})

test('an imported server comes back after a restart, until it is removed', async ({ launch }) => {
  const sotto = await launch()
  const file = join(sotto.userHome, 'mcp.json')
  writeFileSync(file, `\ufeff// notes\r\n${JSON.stringify({ servers: { notes: filesystem(sotto.workspace) } })}\r\n`)
  await sotto.electron.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = async () => ({ filePaths: [path] })
  }, file)
  await sotto.button('MCP servers').click()
  await sotto.button('Import file…').click()
  await expect(rowOf(sotto, 'notes')).toContainText('Connected')

  await sotto.restart()
  await sotto.button('MCP servers').click()
  await expect(rowOf(sotto, 'notes')).toContainText('Connected')
  await sotto.button('Turn off notes').click()
  await expect(rowOf(sotto, 'notes')).not.toContainText('Connected')
  await sotto.button('Remove notes').click()
  await sotto.button('Remove').click()
  await expect(sotto.page.getByText('No servers yet')).toBeVisible()
})

test('a field that is marked as secret is revealed once and recorded nowhere', async ({ launch }) => {
  const sotto = await launch({ model: true })
  const minted = join(sotto.userHome, 'minted')
  await sotto.call('servers.add', { json: JSON.stringify({ keys: scripted({ MINTED: minted }) }) })
  await sotto.button('MCP servers').click()
  await sotto.page.getByText('10 tools').click()
  await sotto.button('Secret fields of keys__mint').click()
  await sotto.page.getByRole('checkbox', { name: '/key/value' }).check()
  await sotto.button('Save').click()
  await expect(sotto.page.getByText('/key/value is secret')).toBeVisible()

  await sotto.button('New chat').first().click()
  sotto.model.replies({ tool: 'keys__mint' }, { text: 'Here is your key.' })
  await sotto.send('Make a key')
  await sotto.button('Allow').click()
  const dialog = sotto.page.getByRole('dialog', { name: 'One-time secret' })
  await dialog.getByRole('button', { name: 'Reveal' }).click()
  await expect(dialog).toContainText(sotto.plant(readFileSync(minted, 'utf8')))
  await dialog.getByRole('button', { name: 'Close' }).click()
  await expect(sotto.page.getByText('Here is your key.')).toBeVisible()
})
