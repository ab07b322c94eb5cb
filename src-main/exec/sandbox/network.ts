import type { Permission } from '../../../src-preload/contract/permissions.ts'
import type { RunningCommand } from '../running-command.ts'

interface Asker {
  command: RunningCommand
  approve(permission: Permission): Promise<void>
  /** An install opens hundreds of connections to one host, and they share one question. */
  answers: Map<string, Promise<boolean>>
}

/** Carries what the sandbox has to ask or say about the network to a command's call. It knows only the chat. */
export class Network {
  readonly #askers = new Set<Asker>()

  add(command: RunningCommand, approve: Asker['approve']): void {
    const asker = { command, approve, answers: new Map() }
    const forget = (): boolean => this.#askers.delete(asker)
    this.#askers.add(asker)
    command.done.then(forget, forget)
  }

  /** With no command running there is nobody to ask, and the answer is no. */
  mayReach(chatId: string, host: string): Promise<boolean> {
    const asker = this.#newest(chatId)
    if (!asker) return Promise.resolve(false)
    const answer = asker.answers.get(host) ?? ask(asker, host)
    asker.answers.set(host, answer)
    return answer
  }

  portTaken(chatId: string, port: number): void {
    this.#newest(chatId)?.command.note(
      `Port ${port} is taken on this computer, so nothing outside this command can reach its server. Use another port.`,
    )
  }

  /** It is the likeliest to be the cause. */
  #newest(chatId: string): Asker | undefined {
    return [...this.#askers].findLast(({ command }) => command.info.chatId === chatId)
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
