import type { Scan } from '../scan.ts'
import type { Alphabet } from './alphabets.ts'
import { extendKey, FormIndex } from './form-index.ts'
import { Run } from './run.ts'

/** Finds the runs, in one alphabet, that pass through a given byte. */
export class RunFinder {
  readonly index: FormIndex
  readonly #alphabet: Alphabet
  readonly #run: Run

  constructor(alphabet: Alphabet) {
    this.index = new FormIndex(alphabet.keyLength)
    this.#alphabet = alphabet
    this.#run = new Run(alphabet)
  }

  /** Settles every run that has a whole key ending at `last`. Returns how far past it all is masked, or 0. */
  through(scan: Scan, last: number): number {
    const { bytes } = scan
    const { index } = this
    const { pool } = index
    const alphabet = this.#alphabet

    let key = extendKey(0, alphabet.codeAt(bytes, last))
    for (let at = last, length = 1; length < alphabet.keyLength; length++) {
      at = alphabet.before(bytes, at)
      if (at < 0) return 0
      key = extendKey(key, alphabet.codeAt(bytes, at))
    }

    let maskedTo = 0
    for (let place = index.first(key); place !== 0; place = index.next(place)) {
      // Back to the start of the run. The zero before a skeleton is no character, so that stops it.
      let start = last
      let length = 0
      for (let at = last; at >= 0 && alphabet.codeAt(bytes, at) === pool[place - length]; length++) {
        start = at
        at = alphabet.before(bytes, at)
      }
      if (length < alphabet.keyLength) continue
      const form = index.formAt(place)
      maskedTo = Math.max(maskedTo, this.#run.settle(scan, form, place - length + 1 - form.base, start, last))
    }
    return maskedTo
  }

  /** Settles the runs that the text before `end` ends in, which may be too short for the sieve. */
  endingAt(scan: Scan, end: number): void {
    const last = this.#alphabet.before(scan.bytes, end)
    if (last >= 0) this.through(scan, last)
  }
}
