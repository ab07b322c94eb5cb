import { randomUUID } from 'node:crypto'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { SecretAction, SecretEvents } from '../../src-preload/contract/secrets.ts'
import type { SecretValue } from './envelope.ts'
import type { SecretHistory } from './history.ts'
import type { Vault } from './vault.ts'

/** Past this many unclaimed values, the oldest is let go. Each turn has a smaller bound of its own. */
export const MAX_UNCLAIMED = 500

/** Gives a secret. A detected value goes into its envelope, and so becomes known, only when this is first called. */
export type LazySecret = () => SecretValue

interface Open {
  id: string
  secret: SecretValue
  taken: boolean
  revealed: boolean
}

/** Secrets that a person can still take. They are only in this process's memory, so a window's reload loses none. */
export class PendingSecrets {
  readonly #history: SecretHistory
  readonly #emit: Emit<SecretEvents>
  /** In the dialog, oldest first. */
  readonly #open = new Map<string, Open>()
  /** Behind a marker, oldest first. */
  readonly #unclaimed = new Map<string, LazySecret>()

  constructor({ history, emit }: { history: SecretHistory; emit: Emit<SecretEvents> }) {
    this.#history = history
    this.#emit = emit
  }

  /** Opens the dialog for a secret. */
  offer(secret: SecretValue, id: string = randomUUID()): string {
    this.#open.set(id, { id, secret, taken: false, revealed: false })
    this.#emit('secrets.changed', null)
    return id
  }

  /** Keeps a detected value until the person claims it from its marker. */
  hold(secret: LazySecret): string {
    const id = randomUUID()
    this.#unclaimed.set(id, secret)
    const [oldest] = this.#unclaimed.keys()
    if (oldest && this.#unclaimed.size > MAX_UNCLAIMED) this.#unclaimed.delete(oldest)
    return id
  }

  claim(id: string): void {
    if (this.#open.has(id)) return
    const secret = this.#unclaimed.get(id)
    if (!secret) throw gone()
    this.#unclaimed.delete(id)
    this.offer(secret(), id)
  }

  has(id: string): boolean {
    return this.#open.has(id) || this.#unclaimed.has(id)
  }

  list(): Readonly<Open>[] {
    return [...this.#open.values()]
  }

  /** How many secrets in the dialog would be lost by quitting now. */
  untaken(): number {
    return this.list().filter((open) => !open.taken).length
  }

  reveal(id: string): string {
    const open = this.#get(id)
    if (open.revealed) throw new Error('This secret has been revealed once, and cannot be revealed again.')
    this.#take(open, 'revealed')
    open.revealed = true
    return open.secret.reveal()
  }

  async copy(id: string, write: (secret: SecretValue) => Promise<void>): Promise<void> {
    const open = this.#get(id)
    await write(open.secret)
    this.#take(open, 'copied')
  }

  save(id: string, name: string, vault: Vault): void {
    const open = this.#get(id)
    vault.checkLasting()
    vault.add(name, open.secret)
    this.#take(open, 'saved', name)
  }

  /** A tool has put the secret where it lasts, so closing the dialog no longer loses it. */
  markKept(id: string): void {
    const open = this.#open.get(id)
    if (open) open.taken = true
  }

  close(id: string): void {
    const open = this.#open.get(id)
    if (!open) return
    this.#open.delete(id)
    this.#emit('secrets.changed', null)
    if (!open.taken) this.#history.record({ name: open.secret.label, action: 'discarded', pendingId: id })
  }

  #get(id: string): Open {
    const open = this.#open.get(id)
    if (!open) throw gone()
    return open
  }

  #take(open: Open, action: SecretAction, destination?: string): void {
    this.#history.record({ name: open.secret.label, action, destination, pendingId: open.id })
    open.taken = true
  }
}

function gone(): Error {
  return new Error('This secret is no longer held: its dialog was closed, or Sotto was restarted.')
}
