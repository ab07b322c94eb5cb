import { randomUUID } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { SecretEvents, VaultEntry } from '../../src-preload/contract/secrets.ts'
import { type VaultRow, VaultTable } from '../store/secrets.ts'
import { SecretValue } from './envelope.ts'
import { isHandle } from './handles.ts'
import type { Keyring } from './keyring.ts'
import type { KnownValues } from './known-values.ts'
import { revealText } from './walk.ts'

/** A name is stored in the clear. A value shorter than this is in many a name by chance. */
const TELLING_LENGTH = 8

interface Entry extends Omit<VaultRow, 'sealed'> {
  /** Absent from an entry that is only in memory. */
  sealed?: Buffer
  /** Absent while the keyring can't open it. */
  secret?: SecretValue
}

interface Parts {
  db: Database
  keyring: Keyring
  known: KnownValues
  emit: Emit<SecretEvents>
}

/** Named secrets, encrypted by the system's keyring; without one, they stay in memory. */
export class Vault {
  readonly #parts: Parts
  readonly #table: VaultTable
  readonly #entries = new Map<string, Entry>()

  constructor(parts: Parts) {
    this.#parts = parts
    this.#table = new VaultTable(parts.db)
    for (const row of this.#table.all()) this.#entries.set(row.id, { ...row, secret: this.#unseal(row) })
  }

  /** Whether what is saved now outlasts the app. */
  get lasting(): boolean {
    return this.#parts.keyring.lasting
  }

  checkLasting(): void {
    if (!this.lasting)
      throw new Error('The system keyring is missing or locked, so a save to the vault would not last.')
  }

  list(): VaultEntry<string>[] {
    return [...this.#entries.values()]
      .map((entry) => {
        const { id, name, updatedAt, usedAt } = entry
        return { id, name, updatedAt, usedAt, state: stateOf(entry) }
      })
      .sort((a, b) => a.name.localeCompare(b.name))
  }

  /** The window refers to entries by id, since the names that it is shown are masked. */
  nameOf(id: string): string {
    const entry = this.#entries.get(id)
    if (!entry) throw new Error('That secret is no longer in the vault.')
    return entry.name
  }

  has(name: string): boolean {
    return this.#find(name) !== undefined
  }

  get(name: string): SecretValue {
    const entry = this.#named(name)
    if (!entry.secret) throw locked(name)
    return entry.secret
  }

  /** Saves under a name that must be free. */
  add(name: string, secret: SecretValue<unknown>): void {
    this.#checkFree(name)
    this.set(name, secret)
  }

  /** Saves under any name. What had the name may be an only copy, so it stays under the name that is returned. */
  set(name: string, secret: SecretValue<unknown>): string | undefined {
    const value = revealText(secret)
    checkName(name, value)
    const earlier = this.#find(name)
    if (earlier?.secret?.reveal() === value) return undefined
    if (earlier?.sealed && !this.lasting) throw locked(name)
    const entry = { id: randomUUID(), name, usedAt: null, ...this.#seal(name, value) }
    const kept = earlier && this.#renamed(earlier, this.#earlierName(name))
    this.#put(...(kept ? [kept, entry] : [entry]))
    return kept?.name
  }

  /** Overwrites an entry's value, at the person's own request. */
  replace(name: string, value: string): void {
    const entry = this.#named(name)
    if (entry.sealed && !(entry.secret && this.lasting)) throw locked(name)
    checkName(name, value)
    this.#put({ ...entry, ...this.#seal(name, value) })
  }

  rename(name: string, newName: string): void {
    const entry = this.#named(name)
    if (newName === name) return
    checkName(newName, entry.secret?.reveal())
    this.#checkFree(newName)
    this.#put(this.#renamed(entry, newName))
  }

  /** The value stays masked until the app quits. */
  delete(name: string): void {
    const entry = this.#find(name)
    if (!entry) return
    this.#table.delete(entry.id)
    this.#entries.delete(entry.id)
    this.#parts.emit('vault.changed', null)
  }

  markUsed(name: string): void {
    const entry = this.#find(name)
    if (entry) this.#put({ ...entry, usedAt: Date.now() })
  }

  #find(name: string): Entry | undefined {
    return this.#entries.values().find((entry) => entry.name === name)
  }

  #named(name: string): Entry {
    const entry = this.#find(name)
    if (!entry) throw new Error(`The vault has no secret named "${name}".`)
    return entry
  }

  #checkFree(name: string): void {
    if (this.has(name)) throw new Error(`The vault already has a secret named "${name}". Choose another name.`)
  }

  #earlierName(name: string): string {
    const taken = new Set(this.#entries.values().map((entry) => entry.name))
    let free = `${name} (earlier)`
    for (let count = 2; taken.has(free); count++) free = `${name} (earlier ${count})`
    return free
  }

  #renamed(entry: Entry, name: string): Entry {
    return { ...entry, name, secret: entry.secret && this.#envelope(name, entry.secret.reveal()) }
  }

  #seal(name: string, value: string): Pick<Entry, 'sealed' | 'secret' | 'updatedAt'> {
    const sealed = this.lasting ? this.#parts.keyring.encrypt(value) : undefined
    return { sealed, secret: this.#envelope(name, value), updatedAt: Date.now() }
  }

  #unseal({ name, sealed }: VaultRow): SecretValue | undefined {
    let value: string
    try {
      value = this.#parts.keyring.decrypt(sealed)
    } catch {
      // The entry is listed as locked and its bytes are left alone: the right keyring may be back at the next start.
      return undefined
    }
    return this.#envelope(name, value)
  }

  #envelope(name: string, value: string): SecretValue {
    const secret = new SecretValue(value, name)
    this.#parts.known.add(value, { name, source: 'the vault' })
    return secret
  }

  #put(...entries: Entry[]): void {
    this.#table.put(...entries.flatMap(({ secret: _secret, sealed, ...row }) => (sealed ? [{ ...row, sealed }] : [])))
    for (const entry of entries) this.#entries.set(entry.id, entry)
    this.#parts.emit('vault.changed', null)
  }
}

function stateOf({ sealed, secret }: Entry): VaultEntry['state'] {
  if (!secret) return 'locked'
  return sealed ? 'stored' : 'memory'
}

/** Throws unless `name` can name a vault entry. Call it before making a secret that has to be saved. */
export function checkName(name: string, value = ''): void {
  if (name === '' || name !== name.trim() || /\p{Cc}/u.test(name) || isHandle(name)) {
    throw new Error('A vault name is one line of text with no space at either end, and is not a handle.')
  }
  if (value.length >= TELLING_LENGTH && name.includes(value)) {
    throw new Error('The name contains the value. A name is not kept secret, so choose another.')
  }
}

function locked(name: string): Error {
  return new Error(
    `The vault's "${name}" can't be opened or overwritten: the system keyring is locked, missing or not the one ` +
      'that it was saved with. Unlock the keyring and restart Sotto.',
  )
}
