import { inspect } from 'node:util'

const SHOWN = 'SecretValue([secret])'

type Watcher = (secret: SecretValue<unknown>) => void
const watchers = new Set<Watcher>()

/** Calls `watcher` with every envelope as it is made, so that no code can make one without its value becoming known. */
export function watchEnvelopes(watcher: Watcher): () => void {
  watchers.add(watcher)
  return () => watchers.delete(watcher)
}

/** A value that is known to be secret. `reveal()` is the only way out. */
export class SecretValue<T = string> {
  readonly #value: T
  readonly #label: string

  /** `label` names the secret to the person and the model, so it must hold none of the value. */
  constructor(value: T, label = 'secret') {
    this.#value = value
    this.#label = label
    Object.freeze(this)
    for (const watcher of watchers) watcher(this)
  }

  /**
   * An own property, because structured clone would turn an object with only private fields into `{}` without a word,
   * while a function makes it throw. It also keeps a spread copy from being serialized.
   */
  readonly toJSON: () => never = refuseToSerialize

  get label(): string {
    return this.#label
  }

  reveal(): T {
    return this.#value
  }

  toString(): string {
    return SHOWN
  }

  [inspect.custom](): string {
    return SHOWN
  }
}

function refuseToSerialize(): never {
  throw new TypeError('A SecretValue cannot be serialized. Mask it, or reveal() it where it is used.')
}
