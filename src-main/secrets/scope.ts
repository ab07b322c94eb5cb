import type { Permission } from '../../src-preload/contract/permissions.ts'
import type { Label } from '../../src-preload/contract/text.ts'
import { SecretValue } from './envelope.ts'
import { isHandle, newHandle } from './handles.ts'
import type { SecretHistory } from './history.ts'
import type { LazySecret, PendingSecrets } from './pending.ts'
import type { Vault } from './vault.ts'
import { revealText } from './walk.ts'

/** A command that makes credentials prints a few. One that prints hundreds is listing ones that exist elsewhere. */
export const MAX_HELD = 50

/** Twice the PEM text of an 8192-bit RSA key. */
export const MAX_HELD_LENGTH = 16 * 1024

/** A detected value this long is no ordinary word, so it can be masked everywhere, and not only in its shape. */
const DISTINCTIVE_LENGTH = 20

interface Parts {
  pending: PendingSecrets
  vault: Vault | undefined
  history: SecretHistory
  /** Whether a person is watching. Without one, nothing is held and there are no handles. */
  live: boolean
}

/** A handle, a vault name, or an envelope that a tool already has. */
export type Reference = string | SecretValue

/** `id` is the pending secret's. */
interface Offer {
  id?: string
  handle?: string
}

type Approve = (...permissions: Permission[]) => Promise<void>

/** The secrets that one turn, or one call outside a turn, can refer to. */
export class SecretScope {
  readonly #parts: Parts
  readonly #handles = new Map<string, LazySecret>()
  /** Every envelope that has passed through, so that none is offered twice. */
  readonly #offers = new WeakMap<SecretValue<unknown>, Offer>()
  readonly #fromVault = new WeakSet<SecretValue>()
  readonly #held = new Map<string, Pick<Label, 'claim' | 'handle'>>()
  #ended = false

  constructor(parts: Parts) {
    this.#parts = parts
  }

  /** Takes an envelope from a result: the person gets the dialog, and the model a handle. */
  offer(secret: SecretValue<unknown>): Offer {
    if (!this.#parts.live || secret.reveal() === '') return {}
    const earlier = this.#offers.get(secret)
    if (earlier) return earlier
    const text = holdsText(secret) ? secret : new SecretValue(revealText(secret), secret.label)
    const offer = { id: this.#parts.pending.offer(text), handle: this.#newHandle(() => text) }
    this.#offers.set(secret, offer).set(text, offer)
    return offer
  }

  /** Gives a handle to what the person typed or pasted. They have it already, so it is never offered back. */
  adopt(secret: SecretValue): string | undefined {
    const handle = this.#newHandle(() => secret)
    this.#offers.set(secret, { handle })
    return handle
  }

  /** For the masker: keeps a value that it found by shape, which may be the only copy of a new credential. */
  readonly hold = (value: string, label: Label): Label => {
    const earlier = this.#held.get(value)
    if (earlier) return { ...label, ...earlier }
    if (!this.#parts.live || this.#held.size >= MAX_HELD || value.length > MAX_HELD_LENGTH) {
      return { ...label, claim: null }
    }
    let envelope: SecretValue | undefined
    const secret = (): SecretValue => {
      envelope ??= new SecretValue(value, label.name)
      this.#offers.set(envelope, { id: held.claim, handle: held.handle })
      return envelope
    }
    const held = { claim: this.#parts.pending.hold(secret), handle: this.#newHandle(secret) }
    this.#held.set(value, held)
    // Not at once: the masker is in the middle of a scan.
    if (value.length >= DISTINCTIVE_LENGTH) queueMicrotask(secret)
    return { ...label, ...held }
  }

  /** For the masker, over what the person typed: a detected value becomes known, and gets a handle but no dialog. */
  readonly holdPasted = (value: string, { name, source }: Label): Label => {
    return { name, source, handle: this.adopt(new SecretValue(value, name)) }
  }

  /** One of this turn's handles that stands in `text`. */
  handleIn(text: string): string | undefined {
    return this.#handles.keys().find((handle) => text.includes(handle))
  }

  resolve(reference: Reference): SecretValue {
    if (reference instanceof SecretValue) return reference
    const handled = this.#handles.get(reference)
    if (handled) return handled()
    if (isHandle(reference)) {
      throw new Error(`The handle "${reference}" is unknown or has expired. A handle lasts until its turn ends.`)
    }
    const { vault } = this.#parts
    if (!vault) throw new Error(`The secret "${reference}" can't be used here: only the app opens the vault.`)
    const secret = vault.get(reference)
    this.#fromVault.add(secret)
    // A tool that hands a vault entry back must not become a way to read the vault.
    this.#offers.set(secret, {})
    return secret
  }

  /** Asks the person whether the secret may go to `destination`, and records that it did. */
  async use(reference: Reference, destination: string, approve: Approve): Promise<SecretValue> {
    const secret = this.resolve(reference)
    await this.useAll([{ reference: secret, destination }], approve)
    return secret
  }

  /** Like `use`, with one question for several secrets and whatever else the tool needs. */
  async useAll(
    uses: { reference: Reference; destination: string }[],
    approve: Approve,
    ...others: Permission[]
  ): Promise<SecretValue[]> {
    const resolved = uses.map(({ reference, destination }) => ({ secret: this.resolve(reference), destination }))
    await approve(...others, ...resolved.map(({ secret, destination }) => permission(secret, destination)))
    for (const { secret, destination } of resolved) this.#record(secret, 'used', destination)
    return resolved.map(({ secret }) => secret)
  }

  /** Records that a tool has put the secret where it lasts, so that closing its dialog loses nothing. */
  kept(secret: SecretValue, action: 'saved' | 'stored', destination: string): void {
    const id = this.#offers.get(secret)?.id
    if (id) this.#parts.pending.markKept(id)
    this.#record(secret, action, destination)
  }

  /** Ends the handles. What is pending stays so, and a background command's later values can still be claimed. */
  end(): void {
    this.#ended = true
    this.#handles.clear()
    for (const [value, { claim }] of this.#held) this.#held.set(value, { claim })
  }

  #record(secret: SecretValue, action: 'used' | 'saved' | 'stored', destination: string): void {
    if (this.#fromVault.has(secret)) this.#parts.vault?.markUsed(secret.label)
    this.#parts.history.record({ name: secret.label, action, destination, pendingId: this.#offers.get(secret)?.id })
  }

  #newHandle(secret: LazySecret): string | undefined {
    if (this.#ended) return undefined
    const handle = newHandle()
    this.#handles.set(handle, secret)
    return handle
  }
}

/** What the person is asked before a secret is used. */
export function permission(secret: SecretValue, destination: string): Permission {
  return { kind: 'secret', name: secret.label, destination }
}

function holdsText(secret: SecretValue<unknown>): secret is SecretValue {
  return typeof secret.reveal() === 'string'
}
