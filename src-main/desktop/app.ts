// The life of the process: one instance, a clean end, and a start that fails.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { app, dialog } from 'electron'
import { describeError } from '../logging/errors.ts'
import { makePrivate } from '../store/files.ts'
import { requestedFolder } from './launch.ts'
import { registerScheme } from './page.ts'
import type { Services } from './services.ts'

/** A hidden app that can't finish closing would keep the next start from opening. The next start recovers from this. */
const QUIT_DEADLINE_MS = 30_000

/** Returns false if another instance has this data folder, in which case that one is asked to come forward. */
export function prepareApp(home: string): boolean {
  const userData = join(home, 'chromium')
  // `setPath` is documented to refuse a folder that is not there.
  for (const folder of [home, userData]) makePrivate(folder)
  // The lock of the single instance lives here too, so each data folder has its own.
  app.setPath('userData', userData)
  if (!app.requestSingleInstanceLock({ folder: requestedFolder() })) {
    app.exit()
    return false
  }
  registerScheme()
  // With no graphics device, Chromium's GPU process starts only to exit, which now and then leaves the window blank.
  if (process.platform === 'linux' && !existsSync('/dev/dri')) app.disableHardwareAcceleration()
  return true
}

export function whenReady(): Promise<void> {
  return app.whenReady()
}

export function fail(error: unknown): void {
  dialog.showErrorBox('Sotto could not start', describeError(error))
  app.exit(1)
}

/** Closing the window quits. Either asks first if that would lose a secret, and ends every command before the process. */
export function onQuit(services: Services): void {
  const window = services.window.native
  let state: 'running' | 'asking' | 'closing' | 'closed' = 'running'

  async function quit(): Promise<void> {
    if (state === 'closing' || state === 'closed') return
    state = 'closing'
    window.hide()
    const closed = services.close().catch((error) => services.log.error('Quitting failed.', error))
    await Promise.race([closed, setTimeout(QUIT_DEADLINE_MS)])
    state = 'closed'
    app.quit()
  }

  async function askAndQuit(event: Electron.Event): Promise<void> {
    if (state === 'closed') return
    event.preventDefault()
    if (state !== 'running') return
    state = 'asking'
    if (services.pending.untaken() === 0 || (await agreesToLoseSecret(window))) await quit()
    else if (state === 'asking') state = 'running'
  }

  app.on('before-quit', askAndQuit)
  window.on('close', askAndQuit)
  // Whoever sends a signal is not there to answer a question.
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, quit)
}

async function agreesToLoseSecret(window: Electron.BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: 'A one-time secret has not been taken',
    detail: 'If you quit now, it is gone for good.',
    buttons: ['Go back', 'Quit and lose it'],
    defaultId: 0,
    cancelId: 0,
  })
  return response === 1
}
