import { join } from 'node:path'
import { BrowserWindow, Notification, nativeTheme } from 'electron'
import type { Chat } from '../../src-preload/contract/chats.ts'
import type { Settings } from '../../src-preload/contract/settings.ts'
import { RESOURCES } from '../store/files.ts'
import { Appearance } from './appearance.ts'
import { Ipc } from './ipc.ts'
import { denyNavigation, ORIGIN, pageSession } from './page.ts'

/** The page's own backgrounds, so that nothing flashes before it paints. */
const BACKGROUND = { light: '#fbfaf8', dark: '#17191a' }
/** A page that crashes as it loads is tried again no faster than this. */
const RELOAD_AFTER_MS = 250

export class MainWindow {
  readonly native: BrowserWindow
  readonly ipc: Ipc
  readonly #appearance: Appearance
  /** Each waiting chat's notification. One that is not referred to loses its click handler. */
  readonly #notifications = new Map<string, Notification>()

  constructor(home: string) {
    this.#appearance = new Appearance(home)
    nativeTheme.themeSource = this.#appearance.theme
    this.native = new BrowserWindow({
      ...this.#appearance.bounds,
      minWidth: 480,
      minHeight: 420,
      title: 'Sotto',
      icon: join(RESOURCES, 'icon.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? BACKGROUND.dark : BACKGROUND.light,
      webPreferences: {
        preload: join(import.meta.dirname, '../preload/index.cjs'),
        session: pageSession(),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
      },
    })
    this.#appearance.follow(this.native)

    const page = this.native.webContents
    this.ipc = new Ipc(page)
    denyNavigation(page)
    page.on('render-process-gone', () => setTimeout(() => page.isDestroyed() || page.reload(), RELOAD_AFTER_MS))
    void page.loadURL(`${ORIGIN}/index.html`)
  }

  get theme(): Settings['theme'] {
    return this.#appearance.theme
  }

  set theme(theme: Settings['theme']) {
    nativeTheme.themeSource = theme
    this.#appearance.theme = theme
  }

  bringForward(chatId?: string): void {
    if (this.native.isMinimized()) this.native.restore()
    this.native.show()
    if (chatId) this.ipc.emit('window.showChat', { chatId })
  }

  /** Tells a person who is looking elsewhere that a chat needs an answer, and takes that back once it has one. */
  notifyIfWaiting({ id, title, state }: Chat): void {
    if (state !== 'waiting') {
      this.#notifications.get(id)?.close()
      this.#notifications.delete(id)
    } else if (!this.native.isFocused() && !this.#notifications.has(id)) {
      const notification = new Notification({ title: 'Sotto needs your answer', body: title })
      notification.on('click', () => this.bringForward(id)).show()
      this.#notifications.set(id, notification)
    }
  }
}
