import { z } from 'zod'
import { call } from './call.ts'
import type { Masked } from './text.ts'

/** `saved` is to the vault, `stored` is to a file, and `discarded` is closed without having been taken. */
export type SecretAction = 'copied' | 'revealed' | 'saved' | 'stored' | 'used' | 'discarded'

/** One line of the history. It holds no value. */
export interface SecretRecord {
  id: number
  at: number
  name: Masked
  action: SecretAction
  /** The vault name, file, command or address that it went to. */
  destination: Masked | null
}

/** What became of a pending secret. */
export interface SecretFate {
  /** Whether the dialog can still be opened for it. */
  held: boolean
  /** Oldest first. */
  records: SecretRecord[]
}

/** A secret that is waiting in the dialog. */
export interface OpenSecret {
  id: string
  label: Masked
  /** Whether it was copied, revealed or put somewhere, so that closing loses nothing. */
  taken: boolean
  revealed: boolean
  /** Whether "Save to vault" would last. */
  savable: boolean
}

export interface KnownValueSummary {
  id: string
  name: Masked
  source: Masked
  /** False once the person has marked it as not secret. */
  secret: boolean
}

export interface VaultEntry<Text = Masked> {
  id: string
  name: Text
  updatedAt: number
  usedAt: number | null
  /** `memory` ends with the app. `locked` is stored, but the keyring can't open it now. */
  state: 'stored' | 'memory' | 'locked'
}

export type ScrubState =
  | { state: 'counting' }
  | { state: 'counted'; matches: number }
  | { state: 'running'; share: number }
  | { state: 'done' }
  | { state: 'failed'; error: Masked }

/** The removal of one added secret's past occurrences. */
export type Scrub = { id: string; name: Masked } & ScrubState

/** Above any key or certificate chain, and small enough for the masker to learn at once. */
const MAX_SECRET_LENGTH = 64 * 1024

const byId = z.object({ id: z.string() })
const name = z.string().trim().min(1, 'Give the secret a name.').max(100, 'A name has at most 100 characters.')
const value = z
  .string()
  .trim()
  .min(1, 'The value is empty.')
  .max(MAX_SECRET_LENGTH, `A secret has at most ${MAX_SECRET_LENGTH} characters.`)

export const secretCalls = {
  /** Oldest first; the dialog shows one at a time. */
  'secrets.open': call(z.void()).returns<OpenSecret[]>(),
  /** Opens the dialog for a value that was found by its shape. */
  'secrets.claim': call(byId).returns(),
  'secrets.copy': call(byId).returns<{ clearsInSeconds: number }>(),
  /** The only call that answers with a secret, and it answers once. */
  'secrets.reveal': call(byId).returns<string>(),
  'secrets.save': call(byId.extend({ name })).returns(),
  'secrets.close': call(byId).returns(),
  'secrets.fate': call(byId).returns<SecretFate>(),
  /** The newest records first. */
  'secrets.history': call(z.void()).returns<SecretRecord[]>(),

  'known.list': call(z.void()).returns<{
    values: KnownValueSummary[]
    problems: { path: Masked; message: Masked }[]
  }>(),
  'known.setSecret': call(byId.extend({ secret: z.boolean() })).returns(),
  /** Masks the value from now on, keeps it in the vault if asked, and starts to count its past occurrences. */
  'known.add': call(z.object({ name, value, vault: z.boolean() })).returns(),

  'scrub.list': call(z.void()).returns<Scrub[]>(),
  /** Confirms a count, or tries again after a failure. */
  'scrub.start': call(byId).returns(),
  'scrub.dismiss': call(byId).returns(),

  'vault.list': call(z.void()).returns<{ lasting: boolean; entries: VaultEntry[] }>(),
  'vault.rename': call(byId.extend({ name })).returns(),
  'vault.replace': call(byId.extend({ value })).returns(),
  'vault.delete': call(byId).returns(),
}

/** These say only that something changed, so that no event can carry a secret. */
export interface SecretEvents {
  'secrets.changed': null
  'known.changed': null
  'scrub.changed': null
  'vault.changed': null
}
