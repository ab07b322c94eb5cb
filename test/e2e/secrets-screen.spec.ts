import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'
import { LOWER, random } from '../support/fakes.ts'
import { addSecret, showSecrets } from './secret-steps.ts'

test('known values are listed by name and source, and one can be marked as not secret', async ({ launch }) => {
  const [token, harmless, fromFile] = [random(32), random(12), random(32)]
  const sotto = await launch({
    env: { DEPLOY_TOKEN: token, CACHE_KEY: harmless },
    secrets: [token, fromFile],
    before({ workspace, userHome }) {
      writeFileSync(join(workspace, '.env'), `DB_PASSWORD=${fromFile}\n`)
      mkdirSync(join(userHome, '.docker'))
      writeFileSync(join(userHome, '.docker/config.json'), '{ broken')
    },
  })
  await showSecrets(sotto)
  const rows = sotto.page.getByRole('list', { name: 'Known values' }).getByRole('listitem')
  await expect(rows.filter({ hasText: 'DEPLOY_TOKEN' })).toContainText('From the environment')
  await expect(rows.filter({ hasText: 'DB_PASSWORD' })).toContainText('.env')
  await expect(sotto.page.getByText(/config\.json may not be masked/)).toBeVisible()

  await sotto.page.getByRole('searchbox', { name: 'Filter known values' }).fill('cache')
  await rows.getByRole('button', { name: 'Mark as not secret' }).click()
  await sotto.button('Stop masking').click()
  await expect(rows).toContainText('Not masked')
  await sotto.restart()
  await sotto.send('!echo "got $CACHE_KEY and $DEPLOY_TOKEN"')
  await expect(sotto.page.getByText(`got ${harmless} and [REDACTED]`)).toBeVisible()
  await expect(sotto.page.getByTitle('DEPLOY_TOKEN, known from the environment.').first()).toBeVisible()
})

/** Puts a value that Sotto can't know to be secret into a title, a message, an answer, a command and its output. */
async function leak(sotto) {
  const value = random(26, LOWER)
  sotto.model.replies({ text: `Noted ${value}, thanks.` })
  await sotto.send(`${value} is the word`)
  await expect(sotto.page.getByText(`Noted ${value}, thanks.`)).toBeVisible()
  await sotto.send(`!echo ${value} | sed 's/^/echoed /'`)
  await expect(sotto.page.getByText(`echoed ${value}`)).toBeVisible()
  await showSecrets(sotto)
  await addSecret(sotto, 'THE_WORD', value)
  await expect(sotto.page.getByText(/THE_WORD has \d+ matches/)).toBeVisible()
  sotto.plant(value)
  expect(await sotto.audit()).toContain('app.db, decoded')
}

test('a secret that is added leaves past messages, outputs and the search index', async ({ launch }) => {
  const sotto = await launch({ model: true })
  await leak(sotto)
  await sotto.button('Remove them').click()
  await expect(sotto.page.getByText('THE_WORD was removed')).toBeVisible()
  await sotto.forgetShown()
  await sotto.page.getByRole('link', { name: '[REDACTED] is the word' }).click()
  await expect(sotto.page.getByText('Noted [REDACTED], thanks.')).toBeVisible()
  await expect(sotto.page.getByText('echoed [REDACTED]')).toBeVisible()
})

test('a scrub that a crash cuts short is finished at the next start', async ({ launch }) => {
  const sotto = await launch({ model: true })
  await leak(sotto)
  // The process dies at the first report of progress, when some of the targets are done and others are not.
  await sotto.electron.evaluate(({ BrowserWindow }) => {
    const page = BrowserWindow.getAllWindows()[0].webContents
    const send = page.send
    let reports = 0
    page.send = (channel, name, payload) => {
      if (name === 'scrub.changed' && ++reports === 2) process.kill(process.pid, 'SIGKILL')
      send(channel, name, payload)
    }
  })
  const died = once(sotto.process, 'exit')
  await sotto.button('Remove them').evaluate((button) => void setTimeout(() => button.click()))
  await died
  expect(await sotto.audit()).toContain('app.db, decoded')
  await sotto.start()
  await showSecrets(sotto)
  await expect(sotto.page.getByText('THE_WORD was removed')).toBeVisible()
  await sotto.forgetShown()
})

test('a name that holds its value is refused, since every marker would carry it', async ({ launch }) => {
  const sotto = await launch()
  const value = sotto.plant(random(32))
  await expect(sotto.call('known.add', { name: value, value, vault: false })).rejects.toThrow('contains the value')
})
