import type { Label } from '../../../src-preload/contract/text.ts'
import type { Form } from './forms.ts'

export interface IndexedForm extends Form {
  label: Label
  /** Where its skeleton starts in the pool. */
  base: number
  /** How long its public prefix is. Many values share one, so it is left out of the sieve. */
  lead: number
}

const BUCKET_BITS = 19

/** Places whose last so many characters are the same are one place, which keeps a value like `aaaa…` cheap. */
const CONTEXT = 16

export function extendKey(key: number, code: number): number {
  return (Math.imul(key, 251) + code) | 0
}

/** Every place in every skeleton, by the few characters that end there. A place is an index into `pool`. */
export class FormIndex {
  /** The skeletons, each between two zeros. */
  pool = new Uint8Array(1024)
  readonly #keyLength: number
  readonly #forms: IndexedForm[] = []
  readonly #buckets = new Int32Array(1 << BUCKET_BITS)
  /** For each place, the next one in its bucket. */
  #links = new Int32Array(this.pool.length)
  #size = 1

  constructor(keyLength: number) {
    this.#keyLength = keyLength
  }

  add(form: Form, label: Label, lead: number): void {
    const { skeleton } = form
    const base = this.#size
    const end = base + skeleton.length
    this.#forms.push({ ...form, label, base, lead })
    this.#size = end + 1
    if (this.#size > this.pool.length) this.#grow()

    const { pool } = this
    for (let place = base; place < end; place++) pool[place] = skeleton.charCodeAt(place - base)
    for (let place = base + this.#keyLength - 1; place < end; place++) {
      let key = 0
      for (let back = 0; back < this.#keyLength; back++) key = extendKey(key, pool[place - back] as number)
      const earlier = this.first(key)
      if (earlier >= base + CONTEXT && place < end - CONTEXT && this.#sameContext(earlier, place)) continue
      this.#links[place] = earlier
      this.#buckets[bucketOf(key)] = place
    }
  }

  /** The first place that may end in the characters of `key`, which takes them last one first. 0 means none. */
  first(key: number): number {
    return this.#buckets[bucketOf(key)] as number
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

  #grow(): void {
    const pool = new Uint8Array(2 * this.#size)
    const links = new Int32Array(pool.length)
    pool.set(this.pool)
    links.set(this.#links)
    this.pool = pool
    this.#links = links
  }
}

function bucketOf(key: number): number {
  return Math.imul(key, 0x2c1b3c6d) >>> (32 - BUCKET_BITS)
}
