// Walkers over data that may hold envelopes. None of them changes its input.
import { setImmediate } from 'node:timers/promises'
import {
  type Label,
  MARKER,
  type Masked,
  type MaskedJson,
  type MaskedText,
  PLACEHOLDER,
} from '../../src-preload/contract/text.ts'
import { join, literal, slice } from '../masking/masked.ts'
import type { Masker, MaskOptions } from '../masking/masker.ts'
import { isCredentialName } from '../masking/names.ts'
import { SecretValue } from './envelope.ts'

/** Far past any real data, and short of the 1,000 levels that SQLite reads as JSON. A cycle reaches it too. */
const MAX_DEPTH = 900

/** Masking this many values takes a few milliseconds. */
const VALUES_A_SLICE = 4000

/** Work that pauses between slices. */
type Slices<Result> = Generator<void, Result>

type Key = string | number

type Tree<Leaf> = Leaf | null | boolean | number | Masked | Tree<Leaf>[] | { [key: string]: Tree<Leaf> }

interface Labelled<Value> {
  value: Value
  /** What the markers in it stand for, each once. */
  labels: Label[]
}

/** Returns a replacement for the value at `path`, or `undefined` to go on into it. `path` is reused between calls. */
type Visitor = (value: unknown, path: Key[]) => unknown

/** Every envelope in `value`, with its JSON pointer. */
export function findSecrets(value: unknown): { path: string; secret: SecretValue }[] {
  const found: { path: string; secret: SecretValue }[] = []
  const path: Key[] = []
  const search = (each: unknown, key?: Key): void => {
    if (typeof each !== 'object' || each === null) return
    if (key !== undefined) path.push(key)
    checkDepth(path.length)
    if (each instanceof SecretValue) found.push({ path: toPointer(path), secret: each })
    else for (const [key, child] of childrenOf(asJson(each))) search(child, key)
    path.pop()
  }
  search(value)
  return found
}

function childrenOf(json: unknown): Iterable<[Key, unknown]> {
  if (Array.isArray(json)) return json.entries()
  return typeof json === 'object' && json !== null ? Object.entries(json) : []
}

/** A copy with every envelope opened. */
export function unwrap(value: unknown): unknown {
  return rebuild(value, (each) => (each instanceof SecretValue ? unwrap(each.reveal()) : undefined))
}

/** An envelope's value as a person copies it or a program gets it: a string as it is, anything else as JSON. */
export function revealText(secret: SecretValue<unknown>): string {
  const value = unwrap(secret)
  return typeof value === 'string' ? value : JSON.stringify(value)
}

/** A copy in which the fields at `pointers` are envelopes. If one is missing it throws, and makes none. */
export function envelopeAt(value: unknown, pointers: string[]): unknown {
  const paths = pointers.map(fromPointer)
  const missing = paths.findIndex((path) => path.reduce(fieldOf, value) == null)
  if (missing >= 0) throw new Error(`There is no field at the JSON pointer "${pointers[missing]}".`)
  const wanted = new Set(paths.map(toPointer))
  const depths = new Set(paths.map((path) => path.length))
  return rebuild(value, (each, path) => {
    if (each instanceof SecretValue || !depths.has(path.length) || !wanted.has(toPointer(path))) return undefined
    return new SecretValue(each, path.join('.') || undefined)
  })
}

/** JSON in which envelopes are `[secret]` and every string and key has passed the masker. */
export function maskValue(value: unknown, masker: Masker, options?: MaskOptions): Labelled<MaskedJson> {
  const work = maskTree(value, masker, options, () => literal(PLACEHOLDER))
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value
}

/** `maskValue` for a value of any size: other work goes on between its slices. */
export function maskResult(value: unknown, masker: Masker, options?: MaskOptions): Promise<Labelled<MaskedJson>> {
  return inSlices(maskTree(value, masker, options, () => literal(PLACEHOLDER)))
}

/** Like `maskResult`, but envelopes stay envelopes: what a tool gets from a tool that it calls. */
export function maskAroundSecrets(value: unknown, masker: Masker, options?: MaskOptions): Promise<Labelled<unknown>> {
  return inSlices(maskTree(value, masker, options, (secret) => secret))
}

async function inSlices<Result>(work: Slices<Result>): Promise<Result> {
  for (; ; await setImmediate()) {
    const step = work.next()
    if (step.done) return step.value
  }
}

function* maskTree<Leaf>(
  value: unknown,
  masker: Masker,
  options: MaskOptions | undefined,
  forSecret: (secret: SecretValue) => Leaf,
): Slices<Labelled<Tree<Leaf>>> {
  const labels = new Map<string, Label>()
  // A list of records repeats the same few names.
  const names = new Map<string, { key: Masked; credential: boolean }>()
  let values = 0

  const maskText = (text: string): Masked => labelled(masker.text(text, options))

  function labelled(masked: MaskedText): Masked {
    for (const { at: _at, ...label } of masked.marks) labels.set(JSON.stringify(label), label)
    return masked.text
  }

  /** Some secrets are recognized only by the name of their field, so the masker sees the two together. */
  function maskField(name: string, text: string): Masked {
    const opening = `"${name}": "`
    const masked = maskText(`${opening}${text}"`)
    const maskedOpening = masker.string(opening)
    if (!masked.startsWith(maskedOpening)) return literal(MARKER)
    return slice(masked, maskedOpening.length, masked.endsWith('"') ? -1 : undefined)
  }

  function maskName(name: string): { key: Masked; credential: boolean } {
    const seen = names.get(name) ?? { key: labelled(masker.name(name, options)), credential: isCredentialName(name) }
    names.set(name, seen)
    return seen
  }

  function* maskObject(object: object, depth: number): Slices<Tree<Leaf>> {
    const fields = new Map<string, Tree<Leaf>>()
    const copies = new Map<string, number>()
    for (const [name, field] of Object.entries(object)) {
      if (field === undefined) continue
      const { key, credential } = maskName(name)
      // Keys that differ only in a secret would otherwise overwrite each other.
      const copy = (copies.get(key) ?? 0) + 1
      copies.set(key, copy)
      const named = typeof field === 'string' && credential
      fields.set(
        copy === 1 ? key : join([key, masker.string(`(${copy})`)], ' '),
        named ? maskField(name, field) : yield* mask(field, depth + 1),
      )
    }
    return Object.fromEntries(fields)
  }

  function* mask(original: unknown, depth: number): Slices<Tree<Leaf>> {
    if (++values % VALUES_A_SLICE === 0) yield
    checkDepth(depth)
    if (original instanceof SecretValue) return forSecret(original)
    const each = asJson(original)
    if (typeof each === 'string') return maskText(each)
    if (typeof each === 'boolean') return each
    // A PIN can arrive as a number. Only a whole match counts, or a short secret would spoil every total.
    if (typeof each === 'number') return masker.string(String(each)) === MARKER ? maskText(String(each)) : each
    if (typeof each !== 'object' || each === null) return null
    if (!Array.isArray(each)) return yield* maskObject(each, depth)
    const items: Tree<Leaf>[] = []
    for (const item of each) items.push(yield* mask(item, depth + 1))
    return items
  }

  return { value: yield* mask(value, 0), labels: [...labels.values()] }
}

/** Turns what JSON lacks into what it has. Bytes become text, since the masker would not know a list of numbers. */
function asJson(value: unknown): unknown {
  if (typeof value === 'bigint' || value instanceof Error || value instanceof URL) return String(value)
  if (value instanceof Date) return value.toJSON()
  if (value instanceof Uint8Array) return new TextDecoder().decode(value)
  if (value instanceof Map) return Object.fromEntries(value)
  if (value instanceof Set) return [...value]
  return value
}

function rebuild(value: unknown, visit: Visitor, path: Key[] = []): unknown {
  checkDepth(path.length)
  const replacement = visit(value, path)
  if (replacement !== undefined) return replacement
  if (typeof value !== 'object' || value === null || value instanceof SecretValue) return value

  const into = (child: unknown, key: Key): unknown => {
    path.push(key)
    const rebuilt = rebuild(child, visit, path)
    path.pop()
    return rebuilt
  }
  if (Array.isArray(value)) return value.map(into)
  if (value instanceof Set) return new Set([...value].map(into))
  if (value instanceof Map) return new Map([...value].map(([key, child]) => [key, into(child, String(key))]))
  if (asJson(value) !== value) return value
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, into(child, key)]))
}

function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Error(`The data is nested more than ${MAX_DEPTH} levels deep, or contains itself.`)
}

/** The field that one step of a JSON pointer names, if there is one. */
export function fieldOf(value: unknown, key: string): unknown {
  const exists = typeof value === 'object' && value !== null && Object.prototype.propertyIsEnumerable.call(value, key)
  return exists ? (value as Record<string, unknown>)[key] : undefined
}

function toPointer(path: Key[]): string {
  return path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('')
}

export function fromPointer(pointer: string): string[] {
  const [start, ...keys] = pointer.split('/')
  if (start) throw new Error(`"${pointer}" is not a JSON pointer. One starts with a slash, as in "/data/secret".`)
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
}
