import type { SecretScope } from '../secrets/scope.ts'
import { checkName, type Vault } from '../secrets/vault.ts'
import type { KeepSecrets } from './tool.ts'

/** Saves what a call makes as `name`, `name_2` and so on. It throws at once, before any effect, if that would not last. */
export function saveAs(name: string, vault: Vault | undefined, scope: SecretScope): KeepSecrets {
  checkName(name)
  if (!vault) throw new Error(`A secret can't be saved as "${name}" here: only the app opens the vault.`)
  vault.checkLasting()
  return (secrets) => {
    for (const [index, secret] of secrets.entries()) {
      const entry = index === 0 ? name : `${name}_${index + 1}`
      // Offered first, so that the dialog of a live turn learns that the secret is safe.
      scope.offer(secret)
      vault.set(entry, secret)
      scope.kept(secret, 'saved', entry)
    }
  }
}
