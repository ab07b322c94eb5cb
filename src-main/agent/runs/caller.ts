import { randomUUID } from 'node:crypto'
import { SecretScope } from '../../secrets/scope.ts'
import type { Kernel } from '../../tools/kernel.ts'
import type { Caller } from '../../tools/tool.ts'

const CHAT_PREFIX = 'run:'

/** A caller with nobody behind it. Its secrets are never offered, and all that it does was approved beforehand. */
export function detachedCaller(
  { pending, vault, history }: Pick<Kernel, 'pending' | 'vault' | 'history'>,
  given: Pick<Caller, 'workspace' | 'signal' | 'show'>,
): Caller {
  return {
    ...given,
    by: 'detached',
    chatId: `${CHAT_PREFIX}${randomUUID()}`,
    secrets: new SecretScope({ pending, vault, history, live: false }),
    sawPlaceholder: false,
    approve: async () => {},
    ask: () => Promise.reject(new Error('A detached run has nobody to ask.')),
  }
}

export function isDetached(chatId: string): boolean {
  return chatId.startsWith(CHAT_PREFIX)
}
