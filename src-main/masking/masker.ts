import type { Masked, MaskedText } from '../../src-preload/contract/text.ts'
import { fromBytes } from './byte-class.ts'
import type { KnownValue } from './known/known-set.ts'
import { decode, type MaskedChunk } from './masked.ts'
import { sparingOwnText } from './own-text.ts'
import { Patterns } from './patterns.ts'
import type { Rules } from './search.ts'
import { type MaskOptions, MaskStream, type Replaced } from './stream.ts'

export type { KnownValue, MaskOptions, MaskStream, Replaced }

/** Replaces known values, in all their forms, and whatever has the shape of a secret. */
export class Masker {
  readonly #findsShapes: boolean
  /** For each value, the ways in which it is known. */
  readonly #known = new Map<string, KnownValue[]>()
  readonly #spared = new Set<string>()
  readonly #ownNames = new Set<string>()
  /** Built when first needed, and again after a removal. */
  #patterns: Patterns | undefined
  /** Saves each short text the cost of a stream of its own. */
  #idle: MaskStream | undefined

  readonly #rules: Rules = {
    patterns: () => (this.#patterns ??= this.#compile()),
    isSpared: (bytes) => this.#spared.size > 0 && this.#spared.has(fromBytes(bytes)),
  }

  /** With `shapes: false` it replaces known values and nothing else. */
  constructor({ shapes = true } = {}) {
    this.#findsShapes = shapes
  }

  /** Applies at once, to open streams too. A value keeps the label that it was first added with. */
  add(known: KnownValue): void {
    const { value, after, whole } = known
    const ways = this.#known.get(value) ?? []
    const covers = (way: KnownValue): boolean => (way.after === undefined ? whole || !way.whole : way.after === after)
    if (value === '' || ways.some(covers)) return
    this.#spared.delete(value)
    this.#known.set(value, [...ways, known])
    this.#patterns?.add(known)
  }

  remove(value: string): void {
    if (this.#known.delete(value)) this.#patterns = undefined
  }

  /** Leaves a value alone until it is added again, even where it has the shape of a secret. */
  spare(value: string): void {
    this.remove(value)
    this.#spared.add(value)
  }

  stream(options: MaskOptions = {}): MaskStream {
    return new MaskStream(this.#rules, options)
  }

  /** Its marks count UTF-16 units. */
  text(text: string, options: MaskOptions = {}): MaskedText {
    const bytes = Buffer.from(text)
    const matches: Replaced[] = []
    const masked = this.#whole(bytes, options, matches)
    return matches.length > 0 ? decode(sparingOwnText(bytes, matches) ?? masked) : { text: text as Masked, marks: [] }
  }

  string(text: string, options?: MaskOptions): Masked {
    return this.text(text, options).text
  }

  /** Says that these names of tools and fields are Sotto's own, so that a password of `secret` can't garble them. */
  declareNames(names: string[]): void {
    for (const name of names) this.#ownNames.add(name)
  }

  /** Masks the name of a tool or a field, unless it is one of Sotto's own. */
  name(name: string, options?: MaskOptions): MaskedText {
    return this.#ownNames.has(name) ? { text: name as Masked, marks: [] } : this.text(name, options)
  }

  /** The byte ranges that markers would replace, in order. */
  spans(bytes: Uint8Array, options: MaskOptions = {}): Replaced[] {
    const replaced: Replaced[] = []
    this.#whole(bytes, options, replaced)
    return replaced
  }

  #whole(bytes: Uint8Array, options: MaskOptions, replaced?: Replaced[]): MaskedChunk {
    // Taken while in use, because `hold` may mask a text too.
    const stream = this.#idle ?? this.stream()
    this.#idle = undefined
    const masked = stream.whole(bytes, options, replaced)
    this.#idle = stream
    return masked
  }

  #compile(): Patterns {
    const isSettled = (value: string): boolean => this.#known.has(value) || this.#spared.has(value)
    const patterns = new Patterns(this.#findsShapes ? { isSettled } : undefined)
    for (const ways of this.#known.values()) for (const known of ways) patterns.add(known)
    return patterns
  }
}
