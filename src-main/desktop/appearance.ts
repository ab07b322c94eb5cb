import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type BrowserWindow, type Rectangle, screen } from 'electron'
import type { Settings } from '../../src-preload/contract/settings.ts'

interface Saved {
  theme: Settings['theme']
  bounds?: Rectangle
  maximized?: boolean
}

const FIRST_SIZE = { width: 1200, height: 800 }

/** The window's theme and place. They have a file of their own, because the window opens before the database. */
export class Appearance {
  readonly #path: string
  #saved: Saved = { theme: 'system' }

  constructor(home: string) {
    this.#path = join(home, 'window.json')
    try {
      this.#saved = { ...this.#saved, ...JSON.parse(readFileSync(this.#path, 'utf8')) }
    } catch {
      // A first start has no file, and a damaged one holds nothing worth a warning.
    }
  }

  get theme(): Settings['theme'] {
    return this.#saved.theme
  }

  set theme(theme: Settings['theme']) {
    this.#save({ theme })
  }

  /** Only the size, if the display that the window was on has gone. */
  get bounds(): Partial<Rectangle> {
    const { bounds } = this.#saved
    if (!bounds) return FIRST_SIZE
    const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea
    const visible = bounds.x + bounds.width > x && bounds.x < x + width && bounds.y >= y && bounds.y < y + height
    return visible ? bounds : { width: Math.min(bounds.width, width), height: Math.min(bounds.height, height) }
  }

  follow(window: BrowserWindow): void {
    if (this.#saved.maximized) window.maximize()
    window.on('close', () => this.#save({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }))
  }

  #save(changes: Partial<Saved>): void {
    this.#saved = { ...this.#saved, ...changes }
    try {
      writeFileSync(this.#path, JSON.stringify(this.#saved), { mode: 0o600 })
    } catch {
      // A full disk must not keep the window from closing.
    }
  }
}
