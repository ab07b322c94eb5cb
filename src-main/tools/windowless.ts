// What `sotto call` and `sotto mcp` share: a caller with no window, and nobody to ask.
import { SecretScope } from '../secrets/scope.ts'
import type { Kernel } from './kernel.ts'
import type { Outcome } from './seam.ts'
import type { Caller, Tool } from './tool.ts'

/** These need a person, the vault or a handle, and a windowless call has none of them. */
const NEED_A_WINDOW = ['ask_user', 'store_secret']

export interface WindowlessCall extends Pick<Caller, 'chatId' | 'signal' | 'sawPlaceholder' | 'show'> {
  by: 'cli' | 'mcp'
  name: string
  args: unknown
  reveal: boolean
}

export function windowlessTools(kernel: Kernel): Tool[] {
  return kernel.tools.list().filter((tool) => !NEED_A_WINDOW.includes(tool.name))
}

/** Runs a tool in the current folder. Approval is left to whoever started this process. */
export async function callWindowless(
  kernel: Kernel,
  { name, args, reveal, ...call }: WindowlessCall,
): Promise<Outcome> {
  const { pending, vault, history } = kernel
  const secrets = new SecretScope({ pending, vault, history, live: false })
  const caller: Caller = {
    ...call,
    workspace: process.cwd(),
    secrets,
    approve: async () => {},
    ask: () => Promise.reject(new Error('There is no window to ask in. Use the Sotto app.')),
  }
  // What a command inside Sotto prints is recorded, by a process that would not know the new value.
  const inside = kernel.env.SOTTO_INSIDE === '1'
  try {
    return await kernel.tools.call(name, args, caller, { reveal: reveal && !inside })
  } finally {
    secrets.end()
  }
}
