import { stripVTControlCharacters } from 'node:util'
import type { Waiting } from '../../src-preload/contract/commands.ts'
import type { Keyboard } from './job.ts'
import type { TerminalState } from './platform/platform.ts'

/** A program that has been silent this long gets a look. Each look that finds it still silent doubles the wait. */
const FIRST_LOOK_MS = 300
const SLOWEST_LOOK_MS = 2400

/** Enough of the output's end to hold a prompt. */
const TAIL_BYTES = 300

const PROMPT = /[:?>$#\])›] ?$/
const PASSWORD_PROMPT = /pass(word|phrase|code)|\bPIN\b/i

/** `line` is what stands before the cursor. */
function waitingFor({ reading, echo, lines }: TerminalState, line: string): Waiting {
  if (reading === 'no') return null
  // Line editors turn the echo off too, but they take each key as it comes.
  if (!echo && (lines || PASSWORD_PROMPT.test(line))) return 'password'
  return reading === 'yes' || !lines || PROMPT.test(line) ? 'text' : null
}

/** Tells when a command on a terminal is waiting for input. */
export class PromptWatch {
  readonly #keyboard: Keyboard
  readonly #onChange: (waiting: Waiting) => void
  #tail = Buffer.alloc(0)
  #waiting: Waiting = null
  #timer?: NodeJS.Timeout
  #delay = 0
  /** Counts signs of life, so that a look that began before the last one is disregarded. */
  #activity = 0
  #closed = false

  constructor(keyboard: Keyboard, onChange: (waiting: Waiting) => void) {
    this.#keyboard = keyboard
    this.#onChange = onChange
    this.#lookIn(FIRST_LOOK_MS)
  }

  printed(bytes: Uint8Array): void {
    this.#tail = Buffer.concat([this.#tail, bytes.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES)
    this.#active()
  }

  typed(): void {
    this.#tail = Buffer.alloc(0)
    this.#active()
  }

  close(): void {
    this.#closed = true
    clearTimeout(this.#timer)
  }

  #active(): void {
    this.#activity++
    this.#set(null)
    this.#lookIn(FIRST_LOOK_MS)
  }

  #lookIn(delay: number): void {
    if (this.#closed) return
    if (delay === this.#delay) {
      this.#timer?.refresh()
      return
    }
    clearTimeout(this.#timer)
    this.#delay = delay
    this.#timer = setTimeout(() => this.#look(), delay)
  }

  async #look(): Promise<void> {
    const activity = this.#activity
    // The terminal may close while it is being looked at.
    const state = await this.#keyboard.state().catch(() => undefined)
    if (this.#closed || activity !== this.#activity) return
    const line =
      stripVTControlCharacters(this.#tail.toString())
        .split(/[\r\n]/)
        .at(-1) ?? ''
    this.#set(state ? waitingFor(state, line) : null)
    this.#lookIn(Math.min(this.#delay * 2, SLOWEST_LOOK_MS))
  }

  #set(waiting: Waiting): void {
    if (waiting === this.#waiting) return
    this.#waiting = waiting
    this.#onChange(waiting)
  }
}
