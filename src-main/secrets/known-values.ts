import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import type { Database } from 'better-sqlite3'
import type { Label } from '../../src-preload/contract/text.ts'
import type { Masker } from '../masking/masker.ts'
import { isCredentialName } from '../masking/names.ts'
import { watchEnvelopes } from './envelope.ts'

export interface KnownEntry {
  id: string
  name: string
  source: string
  secret: boolean
}

export interface SourceProblem {
  path: string
  message: string
}

export class KnownValues {
  readonly #masker: Masker
  readonly #entries = new Map<string, KnownEntry>()
  readonly #listeners = new Set<() => void>()
  readonly close: () => void

  constructor({ masker }: { masker: Masker; db?: Database }) {
    this.#masker = masker
    this.close = watchEnvelopes((secret) => {
      const value = secret.reveal()
      this.add(typeof value === 'string' ? value : JSON.stringify(value), {
        name: secret.label,
        source: 'this session',
      })
    })
  }

  addEnvironment(env: NodeJS.ProcessEnv, source = 'the environment'): void {
    for (const [name, value] of Object.entries(env)) if (value) this.addNamed(name, value, source)
  }

  addNamed(name: string, value: string, source: string): void {
    if (isCredentialName(name) && !/^(0|1|true|false|on|off)$/i.test(value)) this.add(value, { name, source })
  }

  add(value: string, label: Label): void {
    this.#entries.set(value, { id: `${label.source}/${label.name}`, ...label, secret: true })
    this.#masker.add({ value, label })
    for (const listener of this.#listeners) listener()
  }

  async refresh(workspace: string): Promise<void> {
    this.addEnvironment(parseEnv(await readFile(join(workspace, '.env'), 'utf8').catch(() => '')), '.env')
  }

  list(): KnownEntry[] {
    return [...this.#entries.values()]
  }

  problems(): SourceProblem[] {
    return []
  }

  setSecret(id: string, secret: boolean): void {
    for (const [value, entry] of this.#entries) {
      if (entry.id !== id) continue
      entry.secret = secret
      if (secret) this.#masker.add({ value, label: { name: entry.name, source: entry.source } })
      else this.#masker.remove(value)
    }
    for (const listener of this.#listeners) listener()
  }

  onChange(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }
}
