import type { Dialect } from './platform/platform.ts'

/** The sandbox around one shell process, or the lack of one. */
export interface Confinement {
  /** The tag of what runs inside, which the sandbox's own processes lack. */
  innerTag?: string
  /** The command line that runs `argv` inside. */
  confine(argv: string[]): Promise<string[]>
  /** Resolves when the running shell can be given this command. Never rejects. */
  ready(command: string): Promise<void>
  /** To be called when the process has ended, or could not be started. */
  release(): void
}

export const UNCONFINED: Confinement = { confine: async (argv) => argv, ready: async () => {}, release: () => {} }

/** Where and how a shell process starts. */
export interface Site extends Confinement {
  shell: ReturnType<Dialect['shell']>
  cwd: string
  env: NodeJS.ProcessEnv
  tag: string
}
