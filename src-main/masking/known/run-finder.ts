import type { Scan } from '../scan.ts'
import { type Alphabet, FOREIGN } from './alphabets.ts'
import { FormIndex } from './form-index.ts'
import { SHORTEST_RUN } from './grams.ts'
import { Run } from './run.ts'

/** Finds the runs, in one alphabet, that pass through a given byte. */
export class RunFinder {
  readonly index: FormIndex
  readonly #alphabet: Alphabet
  readonly #run: Run

  constructor(alphabet: Alphabet) {
    this.index = new FormIndex(alphabet.keyLength)
    this.#alphabet = alphabet
    this.#run = new Run(alphabet, this.index)
  }

  /** Must come before each pass, since positions mean nothing in the next. */
  forget(): void {
    this.#run.forget()
  }

  /** Settles every run that has a whole key just before `end`. Returns how far past it all is masked, or 0. */
  upTo(scan: Scan, end: number): number {
    const { bytes } = scan
    const { index } = this
    const { pool } = index
    const alphabet = this.#alphabet

    const last = alphabet.before(bytes, end)
    let key = 0
    for (let at = last, length = 0; length < alphabet.keyLength; length++) {
      if (length > 0) at = alphabet.before(bytes, at)
      const code = at < 0 ? FOREIGN : alphabet.codeAt(bytes, at)
      if (code === FOREIGN) return 0
      key ^= code << (length * index.keyShift)
    }

    let maskedTo = 0
    for (let place = index.first(key); place !== 0; place = index.next(place)) {
      if (this.#run.hasCovered(last, place)) continue
      // Back to the start of the run. The zero before a skeleton is no character, so that stops it.
      let start = last
      let length = 0
      for (let at = last; at >= 0 && alphabet.codeAt(bytes, at) === pool[place - length]; length++) {
        start = at
        at = alphabet.before(bytes, at)
      }
      if (length < alphabet.keyLength || this.#endsSoon(scan, last, place, SHORTEST_RUN - length)) continue
      const form = index.formAt(place)
      maskedTo = Math.max(maskedTo, this.#run.settle(scan, form, place - length + 1 - form.base, start, last))
    }
    return maskedTo
  }

  /** Whether the run breaks off within `count` more characters, as nearly all that passed the sieve by chance do. */
  #endsSoon({ bytes, end }: Scan, last: number, place: number, count: number): boolean {
    for (let at = last, ahead = 1; ahead <= count; ahead++) {
      at = this.#alphabet.after(bytes, at + 1, end)
      if (at >= end - 1) return false
      if (at < 0 || this.#alphabet.codeAt(bytes, at) !== this.index.pool[place + ahead]) return true
    }
    return false
  }
}
