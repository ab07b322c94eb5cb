import { generateKeyPairSync } from 'node:crypto'
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { AxeBuilder } from '@axe-core/playwright'
import { expect, test } from '../support/app.ts'
import { random } from '../support/fakes.ts'

const resultsOf = ({ requests }) =>
  requests.at(-1).body.messages.flatMap(({ role, content }) => (role === 'tool' ? JSON.parse(content) : []))

test('the agent changes the port of a file with a key in it, and the person undoes that', async ({ launch }) => {
  const key = random(40)
  const sotto = await launch({ model: true, secrets: [key] })
  const path = join(sotto.workspace, '.env')
  const content = (port) => `\ufeff# settings\r\nSERVICE_TOKEN=${key}\r\nPORT=${port}\r\n`
  writeFileSync(path, content(3000))
  await sotto.call('settings.update', { approvals: 'never' })
  sotto.model.replies(
    { tool: 'read_file', args: { path: '.env' } },
    ({ result }) => ({
      tool: 'write_file',
      args: { path: '.env', content: result.result.text.replace('3000', '4000') },
    }),
    { tool: 'edit_file', args: { path: '.env', old_text: 'PORT=3000', new_text: 'PORT=4000' } },
    { text: 'The port is 4000 now.' },
  )
  await sotto.send('Change the port to 4000')
  await expect(sotto.page.getByText('The port is 4000 now.')).toBeVisible()
  expect(resultsOf(sotto.model)[1].error).toContain('placeholder')
  expect(readFileSync(path, 'utf8')).toBe(content(4000))

  const diff = sotto.page.getByRole('figure', { name: 'Changes to .env' })
  await expect(diff).toContainText('SERVICE_TOKEN=[REDACTED]')
  await expect(diff.getByRole('insertion')).toContainText('PORT=4000')
  expect((await new AxeBuilder({ page: sotto.page }).setLegacyMode().include('.diff').analyze()).violations).toEqual([])
  await sotto.button('Undo').click()
  await expect(diff).toContainText('Undone')
  expect(readFileSync(path, 'utf8')).toBe(content(3000))

  await sotto.restart()
  await sotto.page.getByText('Change the port to 4000').first().click()
  await expect(sotto.page.getByRole('insertion')).toContainText('PORT=4000')
  await expect(sotto.button('Undo')).toHaveCount(0)
})

test('no page or search shows a line of a private key, and a link out of the workspace asks', async ({ launch }) => {
  const pem = generateKeyPairSync('ec', { namedCurve: 'P-521' }).privateKey.export({ type: 'pkcs8', format: 'pem' })
  const sotto = await launch({ model: true, secrets: pem.split('\n').slice(2, -3) })
  writeFileSync(join(sotto.workspace, 'deploy.txt'), `${pem}host: example\n`)
  writeFileSync(join(sotto.userHome, 'diary'), sotto.plant(random(30)))
  symlinkSync(sotto.userHome, join(sotto.workspace, 'link'))
  sotto.model.replies(
    { tool: 'list_files' },
    { tool: 'search_files', args: { pattern: '[a-z]', context: 3 } },
    { tool: 'read_file', args: { path: 'deploy.txt', line: 3, lines: 1 } },
    { tool: 'read_file', args: { path: 'link/diary' } },
    { text: 'That is all I may see.' },
  )
  await sotto.send('Look around')
  await expect(sotto.page.getByText(join(sotto.userHome, 'diary'), { exact: true })).toBeVisible()
  await sotto.button('Deny').click()
  await expect(sotto.page.getByText('That is all I may see.')).toBeVisible()
  const [list, search, page, outside] = resultsOf(sotto.model)
  expect(list.result.files).toEqual(['deploy.txt', 'link'])
  expect(search.result.matches.at(-1)).toEqual({
    path: 'deploy.txt',
    line: pem.split('\n').length,
    text: 'host: example',
  })
  expect(page.result.text).toContain('[REDACTED]')
  expect(outside.status).toBe('denied')
})
