import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { electronPath, windowFlags } from '../../scripts/runtime.mjs'
import { expect, test } from '../support/app.ts'

const ROOT = join(import.meta.dirname, '../..')

test('the page has no Node, and can load, open and be granted nothing', async ({ launch }) => {
  const sotto = await launch({ model: true })
  const { page, electron, model } = sotto
  const preferences = await electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  )
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
  })

  const address = page.url()
  const tried = await page.evaluate(async (url) => {
    const script = Object.assign(document.createElement('script'), { textContent: 'window.ran = true' })
    document.head.append(script)
    return {
      node: typeof require,
      ran: window.ran ?? false,
      fetched: await fetch(url).then(
        () => true,
        () => false,
      ),
      image: await Object.assign(new Image(), { src: url })
        .decode()
        .then(
          () => true,
          () => false,
        ),
      opened: window.open(url) !== null,
      permission: await Notification.requestPermission(),
    }
  }, model.url)
  expect(tried).toEqual({
    node: 'undefined',
    ran: false,
    fetched: false,
    image: false,
    opened: false,
    permission: 'denied',
  })

  const refused = await electron.evaluate(
    ({ BrowserWindow }, url) =>
      new Promise((resolve) => {
        const { webContents } = BrowserWindow.getAllWindows()[0]
        webContents.once('will-frame-navigate', (event) => resolve([event.defaultPrevented, webContents.getURL()]))
        webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`)
      }),
    model.url,
  )
  expect(refused).toEqual([true, address])
  expect(model.requests).toEqual([])
  expect(statSync(sotto.home).mode & 0o777).toBe(0o700)
})

test('a call is checked for its name, its arguments and its sender', async ({ launch }) => {
  const sotto = await launch()
  await expect(sotto.call('constructor')).rejects.toThrow('no such call')
  await expect(sotto.call('chats.rename', { chatId: 1, title: 'x' })).rejects.toThrow(/expected string.*chatId/s)
  await expect(sotto.call('window.openLink', { url: 'file:///tmp' })).rejects.toThrow('URL')
  const [{ id }] = await sotto.call('chats.list')
  await expect(sotto.call('chats.send', { chatId: id, text: 'x'.repeat(1024 * 1024 + 1) })).rejects.toThrow('1 MiB')

  const reply = await sotto.electron.evaluate(
    async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } })
      await other.loadURL('about:blank')
      const answer = await other.webContents.executeJavaScript("window.sotto.call('chats.list')")
      other.destroy()
      return answer
    },
    join(ROOT, 'out/preload/index.cjs'),
  )
  expect(reply).toEqual({ ok: false, error: "Only Sotto's own page may call it." })
})

test('a second start hands its folder to the first and ends', async ({ launch }) => {
  const sotto = await launch()
  const folder = join(sotto.userHome, 'second')
  mkdirSync(folder)
  const second = spawn(electronPath(), [ROOT, 'second', ...windowFlags], { env: sotto.env, cwd: sotto.userHome })
  expect(await once(second, 'exit')).toEqual([0, null])
  await expect(sotto.button('Workspace: second')).toBeVisible()
})

test('closing with a secret that was never taken asks first, and the size is remembered', async ({ launch }) => {
  const sotto = await launch()
  await sotto.send('/generate_secret {"label": "Key"}')
  await expect(sotto.page.getByRole('dialog', { name: 'One-time secret' })).toBeVisible()
  const asked = await sotto.electron.evaluate(
    ({ BrowserWindow, dialog }) =>
      new Promise((resolve) => {
        dialog.showMessageBox = async (_window, { message, cancelId }) => {
          resolve(message)
          return { response: cancelId }
        }
        BrowserWindow.getAllWindows()[0].setSize(900, 640)
        BrowserWindow.getAllWindows()[0].close()
      }),
  )
  expect(asked).toContain('has not been taken')
  await expect(sotto.button('Reveal')).toBeEnabled()

  await sotto.restart()
  expect(await sotto.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize())).toEqual([
    900, 640,
  ])
})

test('a hidden window notifies when it needs an answer', async ({ launch }) => {
  const sotto = await launch({ model: true })
  const gate = Promise.withResolvers()
  sotto.model.replies(() => gate.promise)
  await sotto.send('Ask me')
  await sotto.electron.evaluate(({ BrowserWindow, Notification }) => {
    Notification.prototype.show = function () {
      globalThis.notified = [this.title, this.body]
    }
    BrowserWindow.getAllWindows()[0].hide()
  })
  const isFocused = () => sotto.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isFocused())
  await expect.poll(isFocused).toBe(false)
  gate.resolve({ tool: 'ask_user', args: { question: 'Which?' } })
  await expect
    .poll(() => sotto.electron.evaluate(() => globalThis.notified))
    .toEqual(['Sotto needs your answer', 'Ask me'])
})

test('a corrupt database is set aside, and the window says so', async ({ launch }) => {
  const before = ({ home }) => {
    mkdirSync(home)
    writeFileSync(join(home, 'app.db'), 'not a database '.repeat(500))
  }
  const sotto = await launch({ before })
  await expect(sotto.page.getByText('The database was damaged')).toBeVisible()
  expect(readdirSync(sotto.home).filter((name) => name.startsWith('app.db.corrupt-'))).toHaveLength(1)
})

test('damage in the middle of a chat is named, and a restart brings back the rest', async ({ launch }) => {
  const sotto = await launch()
  for (const word of ['spoiled', 'sound']) {
    await sotto.send(`!echo ${word}`)
    await expect(sotto.page.getByText(word, { exact: true })).toBeVisible()
  }
  await sotto.stop()
  const path = join(sotto.home, 'app.db')
  const spoiled = readFileSync(path, 'latin1').replaceAll('{"command":"echo spoiled"}', (text) =>
    '?'.repeat(text.length),
  )
  writeFileSync(path, spoiled, 'latin1')

  await sotto.start()
  await expect(sotto.page.getByText('Restart Sotto to recover').first()).toBeVisible()
  await sotto.restart()
  await expect(sotto.page.getByText('recovered what it could read')).toBeVisible()
  await expect(sotto.page.getByText('sound', { exact: true })).toBeVisible()
})
