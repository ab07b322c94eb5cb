import { isUtf8 } from 'node:buffer'
import { COLOURS, colourAfter, withoutColour } from './colour.ts'

/** No progress bar is longer, so a line is let go in pieces of this size and never fills memory. */
const MAX_OPEN_LINE = 16 * 1024
/** No terminal is taller, so no display of several lines redraws more. */
const MAX_FRAME_LINES = 100

const LAST_CHARACTER = new RegExp(`(?:[\\xc0-\\xff][\\x80-\\xbf]{1,3}|[^])((?:${COLOURS.source})*)$`)
const UNSEEN_START = new RegExp(`^(?:${COLOURS.source}|\\r)*`)
/** How far back a backspace looks for its character, behind colour codes. */
const BACKSPACE_REACH = 256

/**
 * The lines that a redraw can still replace: the one being written and, once a program has moved its cursor up, that
 * many above it. A redraw replaces a whole line, where a terminal would overlay it, so no remnant of a secret is left
 * behind a shorter redraw. Text is one character a byte.
 */
export class OpenLines {
  /** How many times a line has been replaced. */
  redraws = 0
  #settled = ''
  /** `null` stands for a line that had settled before the cursor first came back to it. */
  #above: (string | null)[] = []
  #line: string | null = ''
  #below: (string | null)[] = []
  /** The next visible text replaces the line. */
  #returned = false
  /** The start of the line has settled, so it can no longer be replaced. */
  #long = false
  /** The cursor has gone back in this line, as it does in a progress bar. */
  #redrawn = false
  #checked = 0
  #frameLines = 0
  #linesSinceRise = 0

  /** Takes out the text that nothing can change any more. */
  takeSettled(): string {
    const settled = this.#settled
    this.#settled = ''
    return settled
  }

  /** The text that is still open, as it stands. */
  open(): string {
    return [...this.#above, this.#line, ...this.#below].filter((line) => line !== null).join('\n')
  }

  /** Whether the cursor is at the start of a new line, with nothing open. Whole lines of text then settle as they are. */
  get atRest(): boolean {
    return this.#line === '' && !this.#long && !this.#returned && !this.#frameLines && !this.#below.length
  }

  /** Whether what was added to this line since the last call is not text. */
  isBinary(): boolean {
    const added = this.#line?.slice(this.#checked) ?? ''
    this.#checked += added.length
    return added.includes('\0') || (!this.#long && /[\x80-\xff]/.test(added) && !isUtf8(Buffer.from(added, 'latin1')))
  }

  print(text: string): void {
    let from = 0
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', from)) {
      this.#put(text.slice(from, end))
      this.down()
      from = end + 1
      if (!this.atRest) continue
      const last = text.lastIndexOf('\n') + 1
      this.#settled += text.slice(from, last)
      from = last
    }
    this.#put(text.slice(from))
  }

  /** Settles the line as far as it has come, unless it is being redrawn. */
  settle(): void {
    if (!this.#redrawn && !this.#frameLines) this.#settleStart(withoutColour(this.#line ?? '') ? Infinity : 0)
  }

  toStart(): void {
    if (this.#long) this.down()
    else this.#enter(this.#line, true)
  }

  /** Ends the line if it shows anything. */
  breakLine(): void {
    if (this.#long || withoutColour(this.#line ?? '')) this.down()
  }

  back(count: number): void {
    if (this.#returned || this.#line === null) return
    for (let left = count; left > 0 && this.#line; left--) {
      const end = this.#line.slice(-BACKSPACE_REACH)
      this.#line = this.#line.slice(0, -end.length) + end.replace(LAST_CHARACTER, '$1')
    }
    this.#redrawn = true
    this.#checked = Math.min(this.#checked, this.#line.length)
  }

  /** Moves right, which leaves blanks except over text that is already there. */
  forward(count: number): void {
    if (!this.#returned) this.#put(' '.repeat(count))
  }

  eraseLine(): void {
    if (this.#long) return
    this.#enter(colourAfter(this.#line ?? ''), false)
    this.#redrawn = true
  }

  eraseRight(): void {
    if (this.#returned) this.eraseLine()
  }

  eraseBelow(): void {
    this.eraseRight()
    this.#below = []
  }

  up(): void {
    if (this.#below.length >= MAX_FRAME_LINES) return
    if (this.#long) this.down()
    this.#below.unshift(this.#line)
    if (!this.#above.length) this.#frameLines = Math.min(this.#frameLines + 1, MAX_FRAME_LINES)
    this.#enter(this.#above.pop() ?? null, true)
    this.#linesSinceRise = 0
  }

  down(): void {
    this.#above.push(this.#line)
    const next = this.#below.shift()
    this.#enter(next === undefined ? '' : next, next !== undefined)
    if (++this.#linesSinceRise > MAX_FRAME_LINES) this.#frameLines = 0
    this.#settleAbove(this.#frameLines)
  }

  #enter(line: string | null, returned: boolean): void {
    this.#line = line
    this.#returned = this.#redrawn = returned
    this.#long = false
    this.#checked = 0
  }

  #settleAbove(keep: number): void {
    while (this.#above.length > keep) {
      const line = this.#above.shift()
      if (line !== null) this.#settled += `${line}\n`
    }
  }

  #put(text: string): void {
    const kept = this.#returned ? (UNSEEN_START.exec(text)?.[0] ?? '') : text
    this.#add(kept)
    if (kept.length === text.length) return
    if (this.#line) this.redraws++
    this.eraseLine()
    this.#add(text.slice(kept.length))
  }

  #add(text: string): void {
    if (!text) return
    this.#line = (this.#line ?? '') + text
    this.#settleStart(this.#line.length - (this.#line.length % MAX_OPEN_LINE))
  }

  #settleStart(length: number): void {
    if (!this.#line || !length) return
    this.#settleAbove(0)
    this.#settled += this.#line.slice(0, length)
    this.#line = this.#line.slice(length)
    this.#long = true
    this.#returned = false
    this.#checked = 0
  }
}
