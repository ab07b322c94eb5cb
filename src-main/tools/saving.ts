import { MARKER, PLACEHOLDER } from '../../src-preload/contract/text.ts'
import type { Masker } from '../masking/masker.ts'
import type { SecretScope } from '../secrets/scope.ts'
import { checkName, type Vault } from '../secrets/vault.ts'
import { fieldOf, maskValue } from '../secrets/walk.ts'
import type { KeepSecrets } from './tool.ts'

/** Saves what a call makes as `name`, `name_2` and so on. It throws at once, before any effect, if that would not last. */
export function saveAs(name: string, vault: Vault | undefined, scope: SecretScope): KeepSecrets {
  checkName(name)
  if (!vault) throw new Error(`A secret can't be saved as "${name}" here: only the app opens the vault.`)
  vault.checkLasting()
  return (secrets, result) => {
    // What a failed call printed may be a secret or an error message. It is kept, but not in a working secret's place.
    const suffix = wentWrong(result) ? ' (from a failed call)' : ''
    for (const [index, secret] of secrets.entries()) {
      const entry = (index === 0 ? name : `${name}_${index + 1}`) + suffix
      // Offered first, so that the dialog of a live turn learns that the secret is safe.
      scope.offer(secret)
      vault.set(entry, secret)
      scope.kept(secret, 'saved', entry)
    }
  }
}

/** A failed command or a refused request is a result and not an error, but it is no success. */
export function wentWrong(result: unknown): boolean {
  const exitCode = fieldOf(result, 'exit_code')
  return (exitCode !== undefined && exitCode !== 0) || fieldOf(result, 'ok') === false
}

/** For what is stored in the clear and run later: it may hold no secret, and no placeholder where one was. */
export function refuseToStoreSecrets(what: string, value: unknown, masker: Masker): void {
  const remedy = 'Put the value in the vault and write {"$secret": "NAME"} in its place.'
  const [label] = maskValue(value, masker).labels
  if (label) throw new Error(`${what} holds a secret (${label.name}), and is stored unencrypted. ${remedy}`)
  const placeholder = [MARKER, PLACEHOLDER].find((each) => JSON.stringify(value).includes(each))
  if (placeholder) throw new Error(`${what} holds ${placeholder}, which is not the real value. ${remedy}`)
}
