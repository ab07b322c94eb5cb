import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import { promisify } from 'node:util'

/** Sotto's own helpers never come from the person's PATH, which may name a folder that a sandboxed command can write. */
export const SYSTEM_PATH = '/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin:/run/current-system/sw/bin'

export function findProgram(name: string, path = SYSTEM_PATH): string | undefined {
  return path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file))
}

/** Runs a small system program and returns what it printed. */
export async function ask(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv = { PATH: SYSTEM_PATH },
): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { env, maxBuffer: Infinity, windowsHide: true })
  return stdout
}

/** Signals a process that may have ended since it was seen, or that belongs to another user. */
export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name)
  } catch (error) {
    if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
}
