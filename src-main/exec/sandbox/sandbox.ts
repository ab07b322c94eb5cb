import { mkdtempSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { platform } from '../platform/index.ts'
import { quote } from '../platform/posix.ts'
import { ask, findProgram } from '../platform/programs.ts'
import type { Confinement } from '../site.ts'
import { fileRules, sandboxVariables } from './rules.ts'
import { type HostRequest, Runtime } from './runtime.ts'

export type HostQuestion = (chatId: string, host: string) => Promise<boolean>

interface Parts {
  home: string
  mayReach: HostQuestion
}

interface Enclosure {
  chatId: string
  workspace: string
  tag: string
  lasting: boolean
}

/** A runtime serves one chat at a time, since its proxy can't tell whose a connection is. */
interface Lease {
  runtime: Runtime
  chatId: string
  processes: number
}

/** node-pty lets every later child inherit its terminals, among them those of shells outside the sandbox. */
const CLOSE_INHERITED = `for fd in /dev/fd/*; do fd=\${fd##*/}; ((fd > 2)) && eval "exec $fd>&-"; done`

/** `$1` is the data folder. */
const TRIAL = '[ -z "$(ls -A "$1" 2>/dev/null)" ] && [ ! -w "$HOME" ] && : >"$2/trial" && echo confined; exit 0'

/** The operating system's sandbox, for the agent's commands. */
export class Sandbox {
  readonly #parts: Parts
  readonly #leases = new Set<Lease>()
  readonly #closing = new Set<Promise<void>>()
  #env: NodeJS.ProcessEnv = {}
  #scratch = ''

  constructor(parts: Parts) {
    this.#parts = parts
  }

  /** Tries the sandbox with a real command, and throws the reason if it doesn't hold. */
  async start(env: NodeJS.ProcessEnv): Promise<void> {
    const lack = platform.sandboxLacks()
    if (lack) throw new Error(lack)
    this.#env = env
    this.#scratch = mkdtempSync(join(tmpdir(), 'sotto-sandbox-'))
    const { confine, release } = this.enclose({ chatId: '', workspace: this.#scratch, tag: '', lasting: false })
    try {
      const [program = '', ...args] = await confine(['/bin/sh', '-c', TRIAL, 'sotto', this.#parts.home, this.#scratch])
      const printed = await ask(program, args, env).catch((error: Error & { stderr?: string }) => {
        throw new Error(`The sandbox can't start on this system: ${error.stderr?.trim() || 'it gave no reason'}`)
      })
      if (printed.trim() !== 'confined') throw new Error('The sandbox started, but did not confine a trial command.')
    } finally {
      release()
    }
  }

  enclose({ chatId, workspace }: Enclosure): Confinement {
    const lease = this.#lease(chatId)
    let released = false
    return {
      confine: async (argv) => {
        const variables = Object.entries(sandboxVariables(this.#scratch)).map((pair) => pair.join('='))
        const command = ['/usr/bin/env', ...variables, ...argv].map(quote).join(' ')
        const wrapped = await lease.runtime.wrap(`exec ${command}`, fileRules(workspace, this.#parts.home, this.#env))
        // A new session would keep a command from typing into the terminal it was started from. These have no terminal or
        // one of their own, which Ctrl-C and password prompts need.
        return [
          findProgram('bash') ?? 'bash',
          '--norc',
          '-p',
          '-c',
          `${CLOSE_INHERITED}; ${wrapped.replace(' --new-session ', ' ')}`,
        ]
      },
      ready: async () => {},
      release: () => {
        if (!released) this.#release(lease)
        released = true
      },
    }
  }

  async close(): Promise<void> {
    for (const lease of this.#leases) this.#retire(lease)
    await Promise.all(this.#closing)
    if (this.#scratch) await rm(this.#scratch, { recursive: true, force: true })
  }

  #lease(chatId: string): Lease {
    const working = [...this.#leases].filter(({ runtime }) => !runtime.failure)
    const lease =
      working.find((each) => each.chatId === chatId) ?? working.find(({ processes }) => processes === 0) ?? this.#add()
    lease.chatId = chatId
    lease.processes++
    return lease
  }

  #add(): Lease {
    const mayConnect = ({ host }: HostRequest): Promise<boolean> => this.#parts.mayReach(lease.chatId, host)
    const lease: Lease = { runtime: new Runtime(this.#env, mayConnect), chatId: '', processes: 0 }
    this.#leases.add(lease)
    return lease
  }

  /** A runtime takes a while to start, so one idle one is kept. */
  #release(lease: Lease): void {
    lease.processes--
    void lease.runtime.clean()
    const idle = [...this.#leases].filter(({ processes }) => processes === 0)
    if (lease.processes === 0 && (idle.length > 1 || lease.runtime.failure)) this.#retire(lease)
  }

  #retire(lease: Lease): void {
    if (!this.#leases.delete(lease)) return
    const closing = lease.runtime.close().finally(() => this.#closing.delete(closing))
    this.#closing.add(closing)
  }
}
