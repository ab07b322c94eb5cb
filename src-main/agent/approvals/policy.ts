// What asks, and what may be remembered.
import type { ApprovalMode, Permission } from '../../../src-preload/contract/permissions.ts'

export interface Situation {
  by: 'agent' | 'person'
  mode: ApprovalMode
  /** Whether this system has a sandbox. */
  sandbox: boolean
}

export function needsAsking(permission: Permission, { by, mode, sandbox }: Situation): boolean {
  if (permission.kind === 'secret') return true
  if (by === 'person' || mode === 'never') return false
  const everything = mode === 'ask' || !sandbox
  if (permission.kind === 'command') return everything || permission.unsandboxed !== undefined
  if (permission.kind === 'write') return everything || permission.outside
  // A server's claim that its tool only reads is not taken on trust.
  return true
}

/**
 * What remembering a permission allows, in words that are also its key. A command is remembered letter for letter,
 * so nothing can be added to it: no `;`, `&&` or `$(…)`, and no argument either.
 */
export function ruleFor(permission: Permission, workspace: string): string | undefined {
  switch (permission.kind) {
    case 'command': {
      const place = permission.unsandboxed === undefined ? 'inside' : 'outside'
      return `run ${JSON.stringify(permission.command)} ${place} the sandbox in ${permission.cwd}`
    }
    case 'read':
      return `read ${JSON.stringify(permission.path)} from ${workspace}`
    case 'write':
      return permission.outside ? undefined : `edit files in ${workspace}`
    case 'network':
      return `connect to ${permission.host} from ${workspace}`
    case 'tool':
      return `use the tool ${permission.name} from ${workspace}`
    case 'secret':
      return undefined
  }
}
