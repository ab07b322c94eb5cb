import { byteClass } from '../byte-class.ts'
import type { Scan } from '../scan.ts'
import { type Alphabet, HEX, ZERO } from './alphabets.ts'
import type { FormIndex, IndexedForm } from './form-index.ts'
import { countSolid, SHORTEST_RUN, STRIDE } from './grams.ts'
import { endOfBase64, endOfDumpRow, isInSshPublicKey, nextRow, UNDECIDED } from './layout.ts'

const CONTINUATION = byteClass(/[\x80-\xbf]/)

/** Text that spells a part of a form, followed as far as it goes. One object serves for every run of an alphabet. */
export class Run {
  readonly #alphabet: Alphabet
  readonly #index: FormIndex
  /** For each of its pieces between gaps, the first character and its position in the text. */
  readonly #pieceCharacters: number[] = []
  readonly #piecePositions: number[] = []
  #pieces = 0
  /** It spells the skeleton from `#from` up to `#to`. */
  #from = 0
  #to = 0
  /** Whether it reached the end of the text with more of the form to go. */
  #unfinished = false
  /** Where the last run that was taken care of ends, in the text and in the index. */
  #coveredTo = 0
  #coveredPlace = 0

  constructor(alphabet: Alphabet, index: FormIndex) {
    this.#index = index
    this.#alphabet = alphabet
  }

  /**
   * Masks or holds back the run that starts at `start` with character `from` of the form.
   * Returns the end of the run if all of it from `covering` on is taken care of, and otherwise 0.
   */
  settle(scan: Scan, form: IndexedForm, from: number, start: number, covering: number): number {
    this.#follow(scan, form, from, start)
    const unfinished = this.#unfinished && scan.ending !== 'complete'
    const first = this.#firstToMask(scan, form, unfinished)
    if (first < 0) {
      if (unfinished && scan.ending === 'open') scan.retry(start)
      return 0
    }
    if (isInSshPublicKey(scan, start)) return 0
    const masked = scan.skip(this.#positionOf(first), CONTINUATION, 3)
    const last = this.#positionOf(this.#to - 1)
    const end = unfinished && scan.ending === 'open' ? UNDECIDED : this.#endOfMask(scan, form, start, last + 1)
    if (end === UNDECIDED) scan.hold(masked, start)
    else if (form.isWord && isSpacedOut(scan, start, end, this.#to - from)) return 0
    else if (masked < end) scan.spans.push({ start: masked, end, label: form.label })
    if (masked > covering) return 0
    this.#coveredTo = last + 1
    this.#coveredPlace = form.base + this.#to
    return last + 1
  }

  /** Whether the byte at `at`, as the character at `place` in the index, is near the end of the run that was just settled. */
  hasCovered(at: number, place: number): boolean {
    const left = this.#coveredTo - at
    return left > 0 && left <= SHORTEST_RUN && left === this.#coveredPlace - place
  }

  forget(): void {
    this.#coveredTo = 0
  }

  #follow(scan: Scan, form: IndexedForm, from: number, start: number): void {
    const { bytes, end } = scan
    const { codes } = this.#alphabet
    const { pool } = this.#index
    const { base } = form
    const { length } = form.skeleton
    let to = from
    let at = start
    for (this.#pieces = 0; at >= 0 && at < end; at = this.#crossGap(scan, form, from, to, at)) {
      this.#pieceCharacters[this.#pieces] = to
      this.#piecePositions[this.#pieces++] = at
      // The zeros after the text match no character.
      while (to < length && codes[bytes[at] as number] === pool[base + to]) {
        at++
        to++
      }
      if (to === length) break
    }
    this.#from = from
    this.#to = to
    this.#unfinished = to < length && at >= end
  }

  /** Where character `to` stands after a gap at `at`: -1 if it doesn't, and the end of the text if it yet may. */
  #crossGap(scan: Scan, form: IndexedForm, from: number, to: number, at: number): number {
    const { bytes, end } = scan
    if (at >= end) return end
    const wanted = form.skeleton.charCodeAt(to)
    // Only a run that the sieve is sure to find may cross a row's decoration, which it would take for text.
    if (!form.isWord && isSiftable(form, from, to)) {
      const row = nextRow(scan, at, form)
      if (row === UNDECIDED) return end
      if (row >= 0 && this.#alphabet.codeAt(bytes, row) === wanted && !this.#spells(bytes, at, row, form, to))
        return row
    }
    const next = this.#alphabet.after(bytes, at, end)
    if (next < 0 || next === end || this.#alphabet.codeAt(bytes, next) === wanted) return next
    return form.encoding === 'hex' && bytes[next] === ZERO && scan.awaits(next + 1) ? end : -1
  }

  /** Whether the form goes on right through what looked like decoration, as when a row starts with `43 `. */
  #spells(bytes: Uint8Array, from: number, last: number, { skeleton }: IndexedForm, character: number): boolean {
    for (let at = from, next = character; at <= last && next < skeleton.length; at++) {
      const code = this.#alphabet.codeAt(bytes, at)
      if (code !== 0 && code !== skeleton.charCodeAt(next++)) return false
    }
    return true
  }

  /** The first character to mask, or -1 if the run is no secret. An unfinished one is judged by what it may become. */
  #firstToMask(scan: Scan, form: IndexedForm, unfinished: boolean): number {
    const { shown } = this.#alphabet
    const from = this.#from
    const to = this.#to
    if (to - from <= shown) return -1
    if (from === 0 && (unfinished || to === form.skeleton.length)) return this.#headWasHeld(scan, form) ? 0 : shown
    for (const stretch of form.stretches) {
      const first = Math.max(from, stretch.from)
      const last = Math.min(to, stretch.to)
      const isFragment = last - first >= form.fragment && isSiftable(form, first, last)
      const mayBeOne = unfinished && to < stretch.to && to - first > shown && stretch.to - first >= form.fragment
      if (!isFragment && !mayBeOne) continue
      if (from > 0) return first + shown
      return this.#headWasHeld(scan, form) ? 0 : shown
    }
    return -1
  }

  /** Whether `Heads` would have held back the first characters, had they come one by one. */
  #headWasHeld(scan: Scan, form: IndexedForm): boolean {
    const { shown } = this.#alphabet
    const start = this.#positionOf(0)
    return this.#positionOf(shown) === start + shown && (form.encoding === 'text' || scan.startsWord(start))
  }

  #endOfMask(scan: Scan, form: IndexedForm, start: number, end: number): number {
    if (form.encoding === 'base64') return this.#to === form.skeleton.length ? endOfBase64(scan, end) : end
    if (form.encoding === 'hex') return scan.text(start, end).includes(' ') ? endOfDumpRow(scan, end) : end
    // The next character may share its first bytes with the one that the form has there.
    if (!CONTINUATION[this.#index.pool[form.base + this.#to] as number]) return end
    return scan.skipBack(end, CONTINUATION, 2) - 1
  }

  #positionOf(character: number): number {
    let piece = this.#pieces - 1
    while ((this.#pieceCharacters[piece] as number) > character) piece--
    return (this.#piecePositions[piece] as number) + character - (this.#pieceCharacters[piece] as number)
  }
}

/** Whether the sieve is sure to look at this part of a form, at a place with a whole key before it. */
function isSiftable(form: IndexedForm, from: number, to: number): boolean {
  if (form.encoding === 'hex') return to - Math.max(from, form.lead) >= HEX.keyLength + STRIDE - 1
  return countSolid(form.skeleton, Math.max(from, form.lead), to) >= SHORTEST_RUN
}

/** Whether there are spaces between the characters, for another reason than a line wrap. */
function isSpacedOut(scan: Scan, start: number, end: number, length: number): boolean {
  return end - start > length && /^[^\n]* [^\n]*$/.test(scan.text(start, end)) && end - start < 2 * length - 1
}
