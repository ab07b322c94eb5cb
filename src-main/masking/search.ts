import type { Patterns } from './patterns.ts'
import { type Ending, Scan, type Span } from './scan.ts'
import { SHAPE } from './shapes/detected.ts'
import { ESC, Visible } from './visible.ts'

/** What a search needs from its masker. It is asked at each pass, so that changes apply to open streams. */
export interface Rules {
  patterns(): Patterns
  /** Whether a person has said that this value, given one character a byte, is no secret. */
  isSpared(bytes: string): boolean
}

/**
 * Finds the secrets in one stream. Positions count from its start.
 * Text with escape sequences is searched twice: as it was sent, for what hides inside a sequence, and as it is shown,
 * for what a sequence splits.
 */
export class Search {
  /** The bytes before this position are decided: no further span will start among them. */
  decided = 0
  readonly #rules: Rules
  readonly #raw = new Scan()
  #visible: Visible | undefined
  #hasEscapes = false
  /** Spans that lie behind something undecided. */
  #waiting: Span[] = []

  constructor(rules: Rules) {
    this.#rules = rules
  }

  reset(): void {
    this.#raw.reset()
    this.#hasEscapes = false
    this.decided = 0
  }

  /** Whether the bytes within reach may hold an escape sequence. */
  get hasEscapes(): boolean {
    return this.#hasEscapes
  }

  /** Takes more bytes, and returns the spans that are now decided, by their start. They may overlap. */
  push(chunk: Buffer, ending: Ending): Span[] {
    const raw = this.#raw
    if (this.#hasEscapes && this.#visible?.isLike(raw)) this.#hasEscapes = false
    if (!this.#hasEscapes && chunk.includes(ESC)) {
      this.#hasEscapes = true
      this.#visible ??= new Visible()
      this.#visible.startFrom(raw)
    }
    raw.reserve(chunk.length, this.decided - raw.offset)
    raw.bytes.set(chunk, raw.end)
    raw.end += chunk.length

    const patterns = this.#rules.patterns()
    raw.begin(ending)
    patterns.search(raw)
    for (const span of raw.spans) this.#collect(span, raw.offset + span.start, raw.offset + span.end)
    let decided = raw.offset + raw.heldFrom

    const visible = this.#visible
    if (visible && this.#hasEscapes) {
      visible.catchUp(raw, ending)
      patterns.search(visible.scan)
      for (const span of visible.scan.spans) {
        this.#collect(span, visible.origin(span.start), visible.origin(span.end - 1) + 1)
      }
      decided = Math.min(decided, visible.origin(visible.scan.heldFrom))
    }
    this.decided = Math.max(this.decided, decided)
    return this.#waiting.length > 0 ? this.#takeDecided() : NONE
  }

  /** Holds the bytes that were undecided before the last `push`, and those that it brought. */
  get window(): { readonly bytes: Buffer; readonly offset: number } {
    return this.#raw
  }

  #collect(span: Span, start: number, end: number): void {
    if (end <= this.decided) return
    if (span.value !== undefined && this.#rules.isSpared(span.value)) return
    // Only a value that was added a moment ago, or a span that goes on, starts among the decided bytes.
    span.start = Math.max(start, this.decided)
    span.end = end
    this.#waiting.push(span)
  }

  #takeDecided(): Span[] {
    const decided: Span[] = []
    const waiting: Span[] = []
    let previous: Span | undefined
    for (const span of this.#waiting.sort(byPrecedence)) {
      // Each pass finds again what waits behind an undecided byte.
      if (previous?.start === span.start && previous.end >= span.end) continue
      previous = span
      if (span.start < this.decided) decided.push(span)
      else waiting.push(span)
    }
    this.#waiting = waiting
    return decided
  }
}

const NONE: Span[] = []

/** The first of the spans that make up a marker gives it its label: the longest, and a known value before a shape. */
function byPrecedence(a: Span, b: Span): number {
  return a.start - b.start || b.end - a.end || Number(a.label.source === SHAPE) - Number(b.label.source === SHAPE)
}
