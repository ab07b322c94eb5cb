// The built app in real Electron, in folders of its own, with everything that it shows or sends on record.
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { _electron } from '@playwright/test'
import { electronPath, windowFlags } from '../../scripts/runtime.mjs'
import { findLeaks, folderSurfaces } from './audit.ts'
import { random } from './fakes.ts'
import { startModel } from './model.ts'

const ROOT = join(import.meta.dirname, '../..')
const INHERITED = ['PATH', 'DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR', 'SystemRoot', 'TEMP']

export class Sotto {
  #root = realpathSync(mkdtempSync(join(tmpdir(), 'sotto-app-')))
  home = join(this.#root, 'data')
  workspace = join(this.#root, 'work')
  userHome = join(this.#root, 'user')
  #ipcLog = join(this.#root, 'ipc.log')
  #secrets = []
  #shown = []
  #printed = []

  /**
   * `model: true` sets the app up with the stand-in model. `secrets` are the values that the audit looks for.
   * `before(sotto)` can fill the folders first. `record: false` leaves IPC and the DOM unwatched, for timing.
   * `packaged` is the executable of a desktop package, to start instead of this checkout.
   */
  static async launch({ env = {}, secrets = [], model = false, args = [], record = true, before, packaged } = {}) {
    const sotto = new Sotto()
    for (const folder of [sotto.workspace, sotto.userHome]) mkdirSync(folder)
    writeFileSync(sotto.#ipcLog, '')
    sotto.env = {
      ...Object.fromEntries(INHERITED.filter((name) => process.env[name]).map((name) => [name, process.env[name]])),
      SHELL: '/bin/bash',
      LANG: 'C.UTF-8',
      HOME: sotto.userHome,
      SOTTO_HOME: sotto.home,
    }
    if (model) {
      sotto.model = await startModel()
      const key = sotto.plant(random(40))
      Object.assign(sotto.env, {
        OPENAI_BASE_URL: `${sotto.model.url}/v1`,
        OPENAI_API_KEY: key,
        SOTTO_MODEL: 'stand-in',
      })
    }
    Object.assign(sotto.env, env)
    Object.assign(sotto, { args, record, packaged })
    sotto.#secrets.push(...secrets)
    await before?.(sotto)
    await sotto.start([sotto.workspace])
    return sotto
  }

  async start(folder = []) {
    const args = [...(this.packaged ? [] : [ROOT]), ...folder, ...windowFlags, ...this.args]
    this.electron = await _electron.launch({
      executablePath: this.packaged ?? electronPath(),
      args,
      env: this.env,
      cwd: this.workspace,
      colorScheme: null,
    })
    this.process = this.electron.process()
    for (const stream of [this.process.stdout, this.process.stderr])
      stream.on('data', (data) => this.#printed.push(data))
    this.page = await this.electron.firstWindow()
    if (this.record) await this.#watch()
    await this.composer.waitFor()
  }

  get composer() {
    return this.page.getByRole('textbox', { name: 'Message', exact: true })
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true })
  }

  async send(text) {
    await this.composer.fill(text)
    await this.composer.press('Enter')
  }

  /** Makes a call of the IPC contract, as the page would. */
  async call(name, args) {
    const reply = await this.page.evaluate(([name, args]) => window.sotto.call(name, args), [name, args])
    if (!reply.ok) throw new Error(reply.error)
    return reply.value
  }

  /** Adds a value to those that the audit looks for. */
  plant(secret) {
    this.#secrets.push(secret)
    return secret
  }

  /** The places in which a planted value shows. */
  async audit() {
    await this.#collectShown()
    return findLeaks(this.#secrets, [
      ...(this.model?.requests ?? []).map(({ path, text }) => ({ place: 'model request', content: path + text })),
      { place: 'IPC', content: readFileSync(this.#ipcLog) },
      { place: 'DOM', content: this.#shown.join('\n') },
      { place: 'console', content: Buffer.concat(this.#printed) },
      ...folderSurfaces(this.home),
    ])
  }

  /** Forgets what was shown and sent so far, for a value that the app could not have known until now. */
  async forgetShown() {
    await this.#collectShown()
    this.#shown = []
    writeFileSync(this.#ipcLog, '')
    this.model?.requests.splice(0)
  }

  get running() {
    return this.process.exitCode === null && this.process.signalCode === null
  }

  /** With `SIGKILL` it is a crash. */
  async stop(signal = 'SIGTERM') {
    if (!this.running) return
    await this.#collectShown()
    const exited = once(this.process, 'exit')
    // Playwright's own way to close also lets go of the debugger, without which the process would stay.
    if (signal === 'SIGKILL') this.process.kill(signal)
    else {
      await this.electron.evaluate(({ dialog }) => {
        dialog.showMessageBox = async () => ({ response: 1 })
      })
      await this.electron.close()
    }
    await exited
  }

  async restart(signal) {
    await this.stop(signal)
    await this.start()
  }

  async dispose() {
    await this.stop()
    await this.model?.close()
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 5 })
  }

  async #watch() {
    await this.electron.evaluate(recordIpc, this.#ipcLog)
    await this.page.addInitScript(recordDom)
    await this.page.waitForLoadState()
    await this.page.evaluate(recordDom)
  }

  async #collectShown() {
    if (!this.record || !this.running) return
    // Through the main process, which also reaches a page that came back after a crash.
    const shown = await this.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.executeJavaScript('window.takeShown?.() ?? document.body.outerHTML'),
    )
    this.#shown.push(shown)
  }
}

/** Runs in the main process. It records all that goes to the page but the answer to "Reveal". */
function recordIpc({ BrowserWindow, ipcMain }, path) {
  const note = (message) => process.getBuiltinModule('node:fs').appendFileSync(path, `${JSON.stringify(message)}\n`)
  const page = BrowserWindow.getAllWindows()[0].webContents
  const send = page.send.bind(page)
  page.send = (...message) => {
    send(...message)
    note(message)
  }
  const answer = ipcMain._invokeHandlers.get('sotto:call')
  ipcMain._invokeHandlers.set('sotto:call', async (event, name, args) => {
    const reply = await answer(event, name, args)
    if (name !== 'secrets.reveal') note(reply)
    return reply
  })
  // An answer that is ready at once can be collected before the debugger has it, if the process was busy starting.
  return new Promise((resolve) => setImmediate(resolve))
}

/** Runs in the page. It records all text that was ever in it, but for the reveal dialog and what the person types. */
function recordDom() {
  const shown = new Set()
  const isPrivate = (element) =>
    element.matches('input, textarea') || (element.matches('dialog') && element.textContent.includes('One-time secret'))
  const note = (node) => {
    if (node.nodeType === Node.TEXT_NODE) shown.add(node.data)
    if (node.nodeType !== Node.ELEMENT_NODE || isPrivate(node)) return
    for (const attribute of node.attributes) shown.add(attribute.value)
    node.childNodes.forEach(note)
  }
  const noteIfPublic = (node, parent) => {
    for (let above = parent; above; above = above.parentElement) if (above.matches?.('*') && isPrivate(above)) return
    if (node.isConnected) note(node)
  }
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      if (type === 'childList') for (const node of addedNodes) noteIfPublic(node, target)
      else noteIfPublic(target, target.parentElement)
    }
  }).observe(document, { childList: true, subtree: true, characterData: true })
  window.takeShown = () => {
    note(document.documentElement)
    const text = [...shown].join('\n')
    shown.clear()
    return text
  }
}
