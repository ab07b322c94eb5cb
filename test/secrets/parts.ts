import { onTestFinished } from 'vitest'
import { SecretHistory } from '../../src-main/secrets/history.ts'
import { PendingSecrets } from '../../src-main/secrets/pending.ts'
import { SecretScope } from '../../src-main/secrets/scope.ts'
import { Vault } from '../../src-main/secrets/vault.ts'
import { openCore } from '../../src-main/tools/core.ts'
import { testKeyring } from '../support/kernel.ts'
import { tempFolder } from '../support/temp.ts'

/** One run of the app, as far as secrets go. Open the same `home` again for a restart. */
export function openSecrets({ home = tempFolder(), keyring = testKeyring(), live = true } = {}) {
  const events = []
  const core = openCore({ home, database: 'app', env: {}, emit: (name) => events.push(name) })
  onTestFinished(() => core.db.open && core.close())
  const history = new SecretHistory(core)
  const pending = new PendingSecrets({ ...core, history })
  const vault = new Vault({ ...core, keyring })
  const newScope = () => new SecretScope({ pending, vault, history, live })
  return { ...core, keyring, history, pending, vault, scope: newScope(), newScope, events }
}
