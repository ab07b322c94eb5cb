import { flushSync } from 'react-dom'
import { createStore } from 'zustand'
import type { OutputInfo, Row } from '../../src-preload/contract/outputs.ts'
import { call } from '../api.ts'
import { messageOf } from '../ui/attempt.ts'
import { coalesced } from '../ui/coalesced.ts'

/** Stands for the end of an output, however far it has grown. */
export const END = Number.MAX_SAFE_INTEGER
/** No row is lower, so a screen holds at most its height over this. */
const MIN_ROW_HEIGHT = 18
/** Rows are loaded this many screens to each side, and again when less than a screen is left on one. */
const SCREENS_LOADED = 2.5

export interface LogState {
  info?: OutputInfo
  rows: Row[]
  error?: string
  /** The first and the last row in sight. */
  seen?: [Row, Row]
  atStart: boolean
  atEnd: boolean
  following: boolean
  /** The offset that a jump has pointed out. */
  current?: number
}

/** A row to bring into sight, and where: 0 is the top and 1 the bottom. */
interface Jump {
  offset: number
  place: number
}

/**
 * Scrolls through an output of any size. The element holds a few screens of rows and scrolls natively; as it nears
 * either end they are swapped for those around the view, which stays where it is. So no element is ever tall, rows can
 * wrap to any height, and a place is an offset rather than a pixel.
 */
export class LogView {
  readonly store = createStore<LogState>(() => ({ rows: [], atStart: true, atEnd: true, following: false }))
  /** The scrolling element, whose children are the rows. */
  element: HTMLElement | null = null
  readonly refresh = coalesced(() => this.#load())

  readonly #id: string
  #jump: Jump | undefined
  /** The offset around which the rows were loaded. */
  #centre = 0
  #holdsEnd = true

  constructor(id: string) {
    this.#id = id
  }

  /** Resolves when the row is in sight, unless a load was under way. */
  goTo(offset: number, place = 0): Promise<void> {
    this.#jump = { offset, place }
    this.store.setState({ following: offset === END })
    return this.refresh()
  }

  /** Points out the row that holds `offset`, with some of what came before it. */
  pointAt(offset: number): Promise<void> {
    this.store.setState({ current: offset })
    return this.goTo(offset, 1 / 3)
  }

  follow(following: boolean): void {
    if (following) void this.goTo(END, 1)
    else this.store.setState({ following })
  }

  /** Turns by a screen, to the top of a row unless that row is higher than the screen. */
  turn(direction: 1 | -1): void {
    const height = this.element?.clientHeight ?? 0
    const distance = this.#topOf(this.#indexAt(direction * (height - MIN_ROW_HEIGHT)))
    const fits = distance * direction > 0 && Math.abs(distance) <= height
    this.element?.scrollBy(0, fits ? distance : direction * (height - MIN_ROW_HEIGHT))
  }

  /** Scrolls to a part of a long row, if it is out of sight. */
  reveal(part: Range | Element): void {
    if (!this.element) return
    const view = this.element.getBoundingClientRect()
    const { left, right, top, bottom } = part.getBoundingClientRect()
    const hidden = this.element.scrollLeft > 0 || right > view.right
    this.element.scrollBy(
      hidden ? left - view.left - view.width / 2 : 0,
      bottom > view.bottom ? top - view.top - view.height / 2 : 0,
    )
  }

  /** Makes a change that moves rows, and keeps the top one where it was. */
  keepingPlace(change: () => void): void {
    const { rows, following } = this.store.getState()
    const top = this.#indexAt(0)
    const before = this.#topOf(top)
    flushSync(change)
    const index = indexOf(this.store.getState().rows, rows[top]?.offset ?? 0)
    this.element?.scrollBy(0, following ? this.element.scrollHeight : this.#topOf(index) - before)
    this.measure()
  }

  /** To be called when the element has scrolled or changed size. */
  measure(): void {
    const { element } = this
    const { rows, following } = this.store.getState()
    if (!element) return
    const [top, bottom] = [this.#indexAt(0), this.#indexAt(element.clientHeight - 1)]
    const [first, last] = [rows[top], rows[bottom]]
    const holdsStart = !rows[0]?.offset
    const atEnd = this.#holdsEnd && element.scrollHeight - element.scrollTop - element.clientHeight < 2
    const atStart = holdsStart && element.scrollTop < 1
    this.store.setState({ seen: first && last && [first, last], atStart, atEnd })
    if (following && (atEnd || this.#jump)) return
    this.follow(false)

    const screen = element.clientHeight / MIN_ROW_HEIGHT
    const nearEdge = (top < screen && !holdsStart) || (rows.length - bottom < screen && !this.#holdsEnd)
    if (nearEdge && this.#middle() !== this.#centre) void this.refresh()
  }

  async #load(): Promise<void> {
    const jump = this.#jump
    const { following, info: known } = this.store.getState()
    const offset = jump?.offset ?? (following ? END : this.#middle())
    // In a flood every load is all new rows, and drawing those out of sight would only slow the window.
    const screens = following && known?.status === 'running' ? 1 : SCREENS_LOADED
    const reach = Math.ceil((screens * window.innerHeight) / MIN_ROW_HEIGHT)
    try {
      const { info, rows } = await call('outputs.rows', { id: this.#id, offset, reach })
      // The person has scrolled up meanwhile, and the rows at the end may be far from what they are reading.
      if (following && !this.store.getState().following) return
      this.#centre = offset
      this.#holdsEnd = rows.length - indexOf(rows, offset) <= reach
      this.keepingPlace(() => this.store.setState({ info, rows, error: undefined }))
      if (jump) this.#land(jump)
      if (!known && info.status === 'running') this.follow(true)
    } catch (error) {
      this.store.setState({ error: messageOf(error), rows: [], seen: undefined })
    }
  }

  #land(jump: Jump): void {
    const { element } = this
    if (this.#jump === jump) this.#jump = undefined
    if (!element) return
    const top = this.#topOf(indexOf(this.store.getState().rows, jump.offset))
    if (jump.offset === END) element.scrollTop = element.scrollHeight
    else if (jump.offset === 0) element.scrollTop = 0
    else element.scrollBy(0, top - jump.place * element.clientHeight)
    this.measure()
  }

  #middle(): number {
    return this.store.getState().rows[this.#indexAt((this.element?.clientHeight ?? 0) / 2)]?.offset ?? 0
  }

  /** The row at this many pixels below the top of the view. */
  #indexAt(pixels: number): number {
    return lastWhere(this.element?.children.length ?? 0, (index) => this.#topOf(index) <= pixels + 0.5)
  }

  #topOf(index: number): number {
    const row = this.element?.children[index]
    return this.element && row ? row.getBoundingClientRect().top - this.element.getBoundingClientRect().top : 0
  }
}

/** The index of the row that holds `offset`, or of the nearest one. */
export function indexOf(rows: Row[], offset: number): number {
  return lastWhere(rows.length, (index) => (rows[index]?.offset ?? 0) <= offset)
}

/** The last index for which `holds` is true, where it is true up to some index and false after. Else 0. */
function lastWhere(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, length - 1]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (holds(middle)) low = middle
    else high = middle - 1
  }
  return low
}
