import type { Handlers } from '../../../src-preload/contract/call.ts'
import type { secretCalls } from '../../../src-preload/contract/secrets.ts'
import type { Masked } from '../../../src-preload/contract/text.ts'
import { SecretValue } from '../../secrets/envelope.ts'
import { checkName } from '../../secrets/vault.ts'
import { CLIPBOARD_SECONDS, copySecret } from '../clipboard.ts'
import type { Services } from '../services.ts'

export function secretHandlers(services: Services): Handlers<typeof secretCalls> {
  const { masker, known, pending, history, vault, scrubber, chats, emit } = services
  if (!vault) throw new Error('The window needs a kernel with a vault.')
  const mask = (text: string): Masked => masker.string(text)
  known.onChange(() => emit('known.changed', null))

  return {
    'secrets.open': () =>
      pending.list().map(({ id, secret, taken, revealed }) => {
        return { id, label: mask(secret.label), taken, revealed, savable: vault.lasting }
      }),
    'secrets.claim': ({ id }) => pending.claim(id),
    'secrets.copy': async ({ id }) => {
      await pending.copy(id, copySecret)
      return { clearsInSeconds: CLIPBOARD_SECONDS }
    },
    'secrets.reveal': ({ id }) => pending.reveal(id),
    'secrets.save': ({ id, name }) => pending.save(id, name, vault),
    'secrets.close': ({ id }) => pending.close(id),
    'secrets.fate': ({ id }) => ({ held: pending.has(id), records: history.of(id) }),
    'secrets.history': () => history.recent(),

    'known.list': async () => {
      await known.refresh(chats.lastWorkspace())
      return {
        values: known
          .list()
          .map(({ id, name, source, secret }) => ({ id, name: mask(name), source: mask(source), secret })),
        problems: known.problems().map(({ path, message }) => ({ path: mask(path), message: mask(message) })),
      }
    },
    'known.setSecret': ({ id, secret }) => known.setSecret(id, secret),
    'known.add': ({ name, value, vault: keep }) => {
      // The name goes beside each of the value's markers, in the vault or not.
      checkName(name, value)
      const secret = new SecretValue(value, name)
      if (mask(value) === value) {
        throw new Error('This value is never masked: it is a switch such as "true", or is marked as not secret.')
      }
      if (keep) vault.add(name, secret)
      void scrubber.count(secret)
    },

    'scrub.list': () => scrubber.list(),
    'scrub.start': ({ id }) => void scrubber.start(id),
    'scrub.dismiss': ({ id }) => scrubber.dismiss(id),

    'vault.list': () => ({
      lasting: vault.lasting,
      entries: vault.list().map((entry) => ({ ...entry, name: mask(entry.name) })),
    }),
    'vault.rename': ({ id, name }) => vault.rename(vault.nameOf(id), name),
    'vault.replace': ({ id, value }) => vault.replace(vault.nameOf(id), value),
    'vault.delete': ({ id }) => vault.delete(vault.nameOf(id)),
  }
}
