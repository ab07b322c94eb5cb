import type { Database } from 'better-sqlite3'
import type { Label } from '../../src-preload/contract/text.ts'
import type { Masker } from '../masking/masker.ts'
import { Setting } from '../store/setting.ts'
import { type SecretValue, watchEnvelopes } from './envelope.ts'
import { fieldsOf } from './sources/fields.ts'
import { type Part, partsOfNamed, partsOfSecret } from './sources/parts.ts'
import { SourceFiles, type SourceProblem } from './sources/source-files.ts'

/** A known value as a person sees it. */
export interface KnownEntry {
  id: string
  name: string
  source: string
  secret: boolean
}

interface Entry {
  id: string
  label: Label
  parts: Part[]
  secret: boolean
}

/** The source of an enveloped value, until its maker says better. */
const THIS_SESSION = 'this session'

/** Gathers secrets from all their sources and tells the masker. A value stays known until the process ends. */
export class KnownValues {
  readonly #masker: Masker
  /** By their first part, which is the secret that they are about. */
  readonly #entries = new Map<string, Entry[]>()
  /** Fingerprints of the entries that a person marked as not secret. A new value under the same name is a secret again. */
  readonly #notSecret: Setting<string[]> | undefined
  readonly #listeners = new Set<() => void>()
  readonly #stopWatching: () => void
  readonly #files = new SourceFiles((fields, source) => {
    for (const { name, value } of fields) this.#learn(partsOfNamed(name, value, true), { name, source })
  })
  #env: NodeJS.ProcessEnv = {}
  #refreshed = Promise.resolve()
  #count = 0

  constructor({ masker, db }: { masker: Masker; db?: Database }) {
    this.#masker = masker
    this.#notSecret = db && new Setting<string[]>(db, 'notSecret', [])
    this.#stopWatching = watchEnvelopes((secret) => this.#addEnvelope(secret))
  }

  /** The environment also says where the home folder's credential files are. */
  addEnvironment(env: NodeJS.ProcessEnv, source = 'the environment'): void {
    // Copied once, because each read of `process.env` searches all of it.
    const variables = { ...env }
    this.#env = { ...this.#env, ...variables }
    this.#announcing(() => {
      for (const [name, value = ''] of Object.entries(variables))
        this.#learn(partsOfNamed(name, value, false), { name, source })
    })
  }

  /** Adds a value if its name is a credential's, and any secrets inside it. */
  addNamed(name: string, value: string, source: string): void {
    this.#announcing(() => this.#learn(partsOfNamed(name, value, false), { name, source }))
  }

  /** Adds a value that is certainly a secret, or gives an enveloped one its proper label. */
  add(value: string, label: Label): void {
    this.#announcing(() => this.#learn(partsOfSecret(value), label, { renames: true }))
  }

  /** Reads the `.env*` files of the workspace and the home folder's credential files, if they have changed. */
  refresh(workspace: string): Promise<void> {
    // One at a time, so that no caller goes on while another is still parsing the file.
    this.#refreshed = this.#refreshed.then(async () => {
      const before = JSON.stringify([this.#count, this.problems()])
      await this.#files.refresh(workspace, this.#env)
      if (JSON.stringify([this.#count, this.problems()]) !== before) this.#announce()
    })
    return this.#refreshed
  }

  list(): KnownEntry[] {
    return this.#all().map(({ id, label, secret }) => ({ id, name: label.name, source: label.source, secret }))
  }

  /** The files that the last refresh could not read. */
  problems(): SourceProblem[] {
    return this.#files.problems()
  }

  /** Applies to the value, under every name that it is now known by. */
  setSecret(id: string, secret: boolean): void {
    const entries = [...this.#entries.values()].find((same) => same.some((entry) => entry.id === id))
    if (!entries) throw new Error('That value is not known.')
    const fingerprints = entries.map(fingerprint)
    const others = this.#notSecret?.get().filter((each) => !fingerprints.includes(each)) ?? []
    this.#notSecret?.set(secret ? others : [...others, ...fingerprints])
    for (const entry of entries) entry.secret = secret
    for (const entry of entries) this.#apply(entry)
    this.#announce()
  }

  onChange(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  close(): void {
    this.#stopWatching()
    this.#listeners.clear()
  }

  #addEnvelope(secret: SecretValue<unknown>): void {
    const value = secret.reveal()
    // Of a structure, any field may be the secret, but a short one may as well be a count or a status.
    const parts =
      typeof value === 'object'
        ? fieldsOf(value).flatMap((field) => partsOfField(field.name, field.value))
        : partsOfSecret(String(value))
    this.#announcing(() => this.#learn(parts, { name: secret.label, source: THIS_SESSION }))
  }

  /** `renames` lets the name take the place of one that the same source gave the value before. */
  #learn(parts: Part[], { name, source }: Label, { renames = false } = {}): void {
    const [first] = parts
    if (!first) return
    const same = this.#entries.get(first.value) ?? []
    const known = same.find(({ label }) => source === THIS_SESSION || (label.name === name && label.source === source))
    const renamed = same.find(({ label }) => label.source === THIS_SESSION || (renames && label.source === source))
    const entry = known ?? renamed ?? { id: String(this.#count), label: { name, source }, parts, secret: true }
    if (!known) {
      // The masker shares the label, so its markers change with it.
      Object.assign(entry.label, { name, source })
      entry.secret = !this.#isMarked(entry)
      if (!renamed) this.#entries.set(first.value, [...same, entry])
      this.#count++
    }
    entry.parts = parts
    this.#apply(entry)
  }

  #isMarked(entry: Entry): boolean {
    const marked = this.#notSecret?.get() ?? []
    return marked.length > 0 && marked.includes(fingerprint(entry))
  }

  #apply({ parts, label, secret }: Entry): void {
    for (const part of parts) {
      if (secret) this.#masker.add({ ...part, label })
      else if (!this.#isSecretElsewhere(part.value)) this.#masker.spare(part.value)
    }
  }

  #isSecretElsewhere(value: string): boolean {
    return this.#all().some(({ secret, parts }) => secret && parts.some((part) => part.value === value))
  }

  #all(): Entry[] {
    return [...this.#entries.values()].flat()
  }

  #announcing(change: () => void): void {
    const before = this.#count
    change()
    if (this.#count !== before) this.#announce()
  }

  #announce(): void {
    for (const listener of this.#listeners) listener()
  }
}

function partsOfField(name: string, value: string): Part[] {
  return [
    ...partsOfNamed(name, value, false),
    ...partsOfNamed(`${name} key`, value, true).filter(({ after }) => !after),
  ]
}

function fingerprint({ label, parts }: Entry): string {
  // Loaded here, because `sotto mask` has no other use for it.
  const { hash } = process.getBuiltinModule('node:crypto')
  return hash('sha256', JSON.stringify([label.source, label.name, parts[0]?.value]))
}
