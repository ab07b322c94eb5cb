import { COLOUR_AFTER_ESC, ESC } from './colour.ts'
import { OpenLines } from './open-lines.ts'
import { NEWLINE } from './passage.ts'

const BELL = '\x07'
const BACKSPACE = '\b'

// The grammar of ECMA-48, with bounded lengths so that a stray ESC can hold back or swallow very little.
const PARAMETERS = '\\[([0-?]{0,256})[ -/]{0,4}'
const STRING = `[\\]PX^_][^${BELL}${ESC}\\n]{0,4096}`
const INTERMEDIATES = '[ -/]{0,4}'

/** The start of anything that moves the cursor or is not shown. Colour codes and CRLF are text. */
const CONTROL = new RegExp(`[${BELL}${BACKSPACE}]|\\r(?!\\n)|${ESC}(?!${COLOUR_AFTER_ESC})`, 'g')
const CONTROL_STARTS = ['\r', ESC, BACKSPACE, BELL].map((start) => start.charCodeAt(0))
const SEQUENCE = new RegExp(
  `${ESC}(?:${PARAMETERS}([@-~])|${STRING}(?:${BELL}|${ESC}\\\\)|${INTERMEDIATES}[0-~])?`,
  'y',
)
/** A control that the next chunk may still extend. */
const UNFINISHED = new RegExp(`(?:\\r|${ESC}(?:${PARAMETERS}|${STRING}${ESC}?|${INTERMEDIATES}))$`, 'y')

/** Programs move by "very many" to reach an edge. No move goes further than this. */
const MAX_MOVE = 500

/**
 * Turns what a program writes into the text that it shows: redraws collapse, backspaces apply, colour stays and other
 * escape sequences go. It runs before the masker, so that nothing joins two halves of a secret afterwards. The result
 * does not depend on how the bytes were chunked.
 */
export class Cleaner {
  readonly #lines = new OpenLines()
  readonly #terminal: boolean
  #unfinished = ''
  /** Once a pipe has shown that it carries binary data, every byte is data. */
  #binary = false

  constructor(terminal: boolean) {
    this.#terminal = terminal
  }

  get redraws(): number {
    return this.#lines.redraws
  }

  /** Returns the bytes that have settled. They may share memory with `chunk`. */
  write(chunk: Buffer): Buffer[] {
    const [start, end] = [chunk.indexOf(NEWLINE) + 1, chunk.lastIndexOf(NEWLINE) + 1]
    const first = this.#take(chunk.subarray(0, start))
    const lines = chunk.subarray(start, end)
    // Most output is whole lines without a control, which pass without being copied.
    if (this.#lines.atRest && !this.#mayHoldControl(lines)) return [first, lines, this.#take(chunk.subarray(end))]
    return [first, this.#take(chunk.subarray(start))]
  }

  /** Lets go of an unfinished line that is no progress bar, and returns it. */
  settle(): Buffer {
    if (!this.#unfinished) this.#lines.settle()
    return this.#takeSettled()
  }

  /** What stands after the settled text, and may still change. */
  open(): Buffer {
    return Buffer.from(this.#lines.open(), 'latin1')
  }

  /** One search for each byte is several times faster than the pattern. */
  #mayHoldControl(bytes: Buffer): boolean {
    return !this.#binary && CONTROL_STARTS.some((start) => bytes.includes(start))
  }

  #take(bytes: Buffer): Buffer {
    const plain = !this.#unfinished && !this.#mayHoldControl(bytes)
    const text = this.#unfinished + bytes.toString('latin1')
    this.#unfinished = ''
    this.#print(plain ? text : text.slice(this.#interpret(text)))
    return this.#takeSettled()
  }

  #takeSettled(): Buffer {
    return Buffer.from(this.#lines.takeSettled(), 'latin1')
  }

  /** Acts on each control, and returns where the plain rest of `text` starts. */
  #interpret(text: string): number {
    for (let from = 0; ; ) {
      CONTROL.lastIndex = from
      if (!CONTROL.test(text)) return from
      const at = CONTROL.lastIndex - 1
      this.#print(text.slice(from, at))
      UNFINISHED.lastIndex = at
      if (UNFINISHED.test(text)) {
        this.#unfinished = text.slice(at)
        return text.length
      }
      this.#binary = !this.#terminal && this.#lines.isBinary()
      if (this.#binary) return at
      from = at + this.#act(text, at)
    }
  }

  /** A terminal turns each line feed into CRLF. On a pipe, CRLF is the program's own. */
  #print(text: string): void {
    this.#lines.print(this.#terminal ? text.replaceAll('\r\n', '\n') : text)
  }

  /** Returns the length of the control at `at`. */
  #act(text: string, at: number): number {
    if (text[at] === '\r') this.#lines.toStart()
    if (text[at] === BACKSPACE) this.#lines.back(1)
    SEQUENCE.lastIndex = at
    const [sequence, parameters = '', command] = SEQUENCE.exec(text) ?? []
    if (command) this.#move(command, Math.min(Number.parseInt(parameters, 10) || 0, MAX_MOVE))
    return sequence?.length ?? 1
  }

  #move(command: string, parameter: number): void {
    const lines = this.#lines
    const count = parameter || 1
    switch (command) {
      case 'A':
      case 'F':
        for (let step = 0; step < count; step++) lines.up()
        break
      case 'B':
      case 'E':
        for (let step = 0; step < count; step++) lines.down()
        break
      case 'C':
        lines.forward(count)
        break
      case 'D':
        lines.back(count)
        break
      case 'G':
        if (count === 1) lines.toStart()
        else lines.forward(1)
        break
      case 'H':
      case 'f':
        lines.breakLine()
        break
      case 'J':
        if (parameter === 0) lines.eraseBelow()
        break
      case 'K':
        if (parameter === 0) lines.eraseRight()
        else lines.eraseLine()
    }
  }
}
