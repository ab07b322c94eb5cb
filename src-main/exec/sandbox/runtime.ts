import { mkdtempSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { sep } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { FilesystemConfig } from '@anthropic-ai/sandbox-runtime'
import { SYSTEM_PATH } from '../platform/programs.ts'
import { answer, request } from './messages.ts'

export type RuntimeRequest =
  { kind: 'wrap'; command: string; filesystem: FilesystemConfig } | { kind: 'clean' } | { kind: 'close' }

export interface HostRequest {
  host: string
  port: number | undefined
}

/** One sandbox runtime with its proxy, on a thread of its own. */
export class Runtime {
  readonly #worker: Worker
  readonly #folder: string
  /** Set if the thread has died. */
  failure?: Error

  /** Its sockets go into a new folder in `sockets`, since all runtimes of a process would give them the same name. */
  constructor(env: NodeJS.ProcessEnv, sockets: string, mayConnect: (destination: HostRequest) => Promise<boolean>) {
    this.#folder = mkdtempSync(sockets + sep)
    this.#worker = new Worker(new URL('./runtime.worker.ts', import.meta.url), {
      env: { ...env, PATH: SYSTEM_PATH, TMPDIR: this.#folder },
    })
    this.#worker.on('error', (error: Error) => {
      this.failure = error
    })
    answer(this.#worker, mayConnect)
  }

  /** A bash command line that runs `command` in a sandbox. */
  wrap(command: string, filesystem: FilesystemConfig): Promise<string> {
    return this.#request({ kind: 'wrap', command, filesystem })
  }

  /** To be called for each wrapped command when it has ended. */
  async clean(): Promise<void> {
    await Promise.allSettled([this.#request({ kind: 'clean' })])
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#request({ kind: 'close' })])
    await this.#worker.terminate()
    await rm(this.#folder, { recursive: true, force: true })
  }

  async #request<Answer>(message: RuntimeRequest): Promise<Answer> {
    if (this.failure) throw this.failure
    return request(this.#worker, message)
  }
}
