import type { Keyring } from '../secrets/keyring.ts'
import type { Kernel } from '../tools/kernel.ts'
import { Approvals } from './approvals/approvals.ts'
import { Chats } from './chats.ts'
import { Connections } from './providers/connections.ts'
import { Providers } from './providers/providers.ts'

export interface Agent {
  connections: Connections
  providers: Providers
  approvals: Approvals
  chats: Chats
  /** Settles once the keys of the login shell are known. */
  environmentRead: Promise<void>
}

export function openAgent(kernel: Kernel, keyring: Keyring): Agent {
  const connections = new Connections({ ...kernel, keyring }, kernel.env)
  const environmentRead = kernel.commands.environment().then((env) => {
    connections.env = env
  })
  const providers = new Providers({ ...kernel, connections })
  const approvals = new Approvals(kernel)
  const chats = new Chats({ ...kernel, providers, approvals, environmentRead })
  return { connections, providers, approvals, chats, environmentRead }
}
