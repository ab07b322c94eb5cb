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
  /** Set if the thread has died. */
  failure?: Error

  constructor(env: NodeJS.ProcessEnv, mayConnect: (destination: HostRequest) => Promise<boolean>) {
    this.#worker = new Worker(new URL('./runtime.worker.ts', import.meta.url), { env: { ...env, PATH: SYSTEM_PATH } })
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
  }

  async #request<Answer>(message: RuntimeRequest): Promise<Answer> {
    if (this.failure) throw this.failure
    return request(this.#worker, message)
  }
}
