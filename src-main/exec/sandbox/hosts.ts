import type { Permission } from '../../../src-preload/contract/permissions.ts'
import type { RunningCommand } from '../running-command.ts'

interface Asker {
  command: RunningCommand
  approve(permission: Permission): Promise<void>
  /** An install opens hundreds of connections to one host, and they share one question. */
  answers: Map<string, Promise<boolean>>
}

/** Puts the sandbox's questions about hosts to the person. The proxy knows a connection's chat, but not its command. */
export class HostApprovals {
  readonly #askers = new Set<Asker>()

  add(command: RunningCommand, approve: Asker['approve']): void {
    const asker = { command, approve, answers: new Map() }
    const forget = (): boolean => this.#askers.delete(asker)
    this.#askers.add(asker)
    command.done.then(forget, forget)
  }

  /** The chat's newest command asks, being the likeliest to have connected. With none running, the answer is no. */
  mayReach(chatId: string, host: string): Promise<boolean> {
    const asker = [...this.#askers].findLast(({ command }) => command.info.chatId === chatId)
    if (!asker) return Promise.resolve(false)
    const answer = asker.answers.get(host) ?? ask(asker, host)
    asker.answers.set(host, answer)
    return answer
  }
}

async function ask({ command, approve }: Asker, host: string): Promise<boolean> {
  try {
    await approve({ kind: 'network', host })
    return true
  } catch {
    command.note(`The sandbox blocked a connection to ${host}, which the person did not allow.`)
    return false
  }
}
