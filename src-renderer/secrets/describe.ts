import type { SecretAction, SecretRecord } from '../../src-preload/contract/secrets.ts'

const WORDS: Record<SecretAction, string> = {
  copied: 'Copied',
  revealed: 'Revealed',
  saved: 'Saved in the vault as',
  stored: 'Written to',
  used: 'Used for',
  discarded: 'Discarded without being taken',
}

/** `Copied`, `Saved in the vault as STRIPE_KEY`. */
export function describe({ action, destination }: SecretRecord): string {
  return destination === null ? WORDS[action] : `${WORDS[action]} ${destination}`
}

/** A time of day, with the date unless it is today. */
export function clock(at: number): string {
  const today = new Date(at).toDateString() === new Date().toDateString()
  return new Date(at).toLocaleString(undefined, { timeStyle: 'short', dateStyle: today ? undefined : 'medium' })
}
