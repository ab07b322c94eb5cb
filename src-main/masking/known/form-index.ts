import type { Label } from '../../../src-preload/contract/text.ts'
import type { Form } from './forms.ts'

export interface IndexedForm extends Form {
  label: Label
  /** Where its skeleton starts in the pool. */
  base: number
  /** How long its public prefix is. Many values share one, so it is left out of the sieve. */
  lead: number
}

/** Places whose last so many characters are the same are one place, which keeps a value like `aaaa…` cheap. */
const CONTEXT = 16

/** Keeps the tables of the first few values from being made again and again. */
const FEWEST_PLACES = 4096

/** Every place in every skeleton, by the few characters that end there. A place is an index into `pool`. */
export class FormIndex {
  /** The skeletons, each between two zeros. */
  pool = Buffer.alloc(1024)
  /** In a key, each character is shifted this far for every one that follows it. That drops all but the last few. */
  readonly keyShift: number
  readonly #keyLength: number
  readonly #forms: IndexedForm[] = []
  #size = 1
  /** How many forms are in the buckets. The rest wait for a look-up, so that the tables are sized once for many. */
  #linked = 0
  #buckets = new Int32Array(2)
  /** For each place, the next one in its bucket. */
  #links = new Int32Array(0)

  constructor(keyLength: number) {
    this.#keyLength = keyLength
    this.keyShift = Math.ceil(32 / keyLength)
  }

  /** Returns the skeleton as bytes. */
  add({ encoding, skeleton, stretches, fragment, isWord }: Form, label: Label, lead: number): Uint8Array {
    const base = this.#size
    this.#forms.push({ encoding, skeleton, stretches, fragment, isWord, label, base, lead })
    this.#size = base + skeleton.length + 1
    if (this.#size > this.pool.length) this.pool = Buffer.concat([this.pool], 2 * this.#size)
    return new Uint8Array(this.pool.buffer, this.pool.byteOffset + base, this.pool.write(skeleton, base, 'latin1'))
  }

  /** The first place that may end in the characters of `key`. 0 means none. */
  first(key: number): number {
    if (this.#linked < this.#forms.length) this.#linkNewForms()
    return this.#buckets[this.#bucketOf(key)] as number
  }

  next(place: number): number {
    return this.#links[place] as number
  }

  formAt(place: number): IndexedForm {
    let low = 0
    for (let high = this.#forms.length; high - low > 1; ) {
      const middle = (low + high) >> 1
      if ((this.#forms[middle] as IndexedForm).base <= place) low = middle
      else high = middle
    }
    return this.#forms[low] as IndexedForm
  }

  #sameContext(one: number, other: number): boolean {
    for (let back = 0; back < CONTEXT; back++) if (this.pool[one - back] !== this.pool[other - back]) return false
    return true
  }

  #linkNewForms(): void {
    if (this.#links.length < this.#size) {
      this.#links = new Int32Array(2 ** Math.ceil(Math.log2(Math.max(this.#size, FEWEST_PLACES))))
      // Fresh memory that is read before it is written costs two page faults.
      this.#buckets = new Int32Array(2 * this.#links.length).fill(0)
      this.#linked = 0
    }
    for (const form of this.#forms.slice(this.#linked)) this.#link(form.base, form.base + form.skeleton.length)
    this.#linked = this.#forms.length
  }

  #link(base: number, end: number): void {
    const { pool } = this
    const buckets = this.#buckets
    const links = this.#links
    const keyLength = this.#keyLength
    for (let place = base, key = 0; place < end; place++) {
      key = (key << this.keyShift) ^ (pool[place] as number)
      if (place < base + keyLength - 1) continue
      const bucket = this.#bucketOf(key)
      const earlier = buckets[bucket] as number
      if (earlier >= base + CONTEXT && place < end - CONTEXT && this.#sameContext(earlier, place)) continue
      links[place] = earlier
      buckets[bucket] = place
    }
  }

  #bucketOf(key: number): number {
    return Math.imul(key, 0x2c1b3c6d) >>> Math.clz32(this.#buckets.length - 1)
  }
}
