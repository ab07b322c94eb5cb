import { randomUUID } from 'node:crypto'
import { chmodSync, mkdirSync } from 'node:fs'
import { chmod, chown, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'

/** The icons and bundled presets. This file is two folders down both as source and once built. */
export const RESOURCES = resolve(import.meta.dirname, '../../resources')

/** `SOTTO_HOME`, or the place where this system keeps an app's data. */
export function dataFolder(env: NodeJS.ProcessEnv): string {
  if (env.SOTTO_HOME) return resolve(env.SOTTO_HOME)
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Sotto')
  if (process.platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Sotto')
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'sotto')
}

/** Makes sure that the folder exists and that only its user can enter it. */
export function makePrivate(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  chmodSync(folder, 0o700)
}

/** Resolves to `undefined` where a file operation fails only because there is no such file. */
export async function unlessMissing<T>(operation: Promise<T>): Promise<T | undefined> {
  try {
    return await operation
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw error
  }
}

/** Writes a file so that a crash or a full disk leaves the old bytes or the new. `mode` is for a file that is new. */
export async function replaceFile(path: string, bytes: Uint8Array | string, mode = 0o666): Promise<void> {
  const target = (await unlessMissing(realpath(path))) ?? path
  const old = await unlessMissing(stat(target))
  const draft = join(dirname(target), `.${basename(target)}.${randomUUID()}`)
  try {
    await writeFile(draft, bytes, { mode: old ? 0o600 : mode, flag: 'wx', flush: true })
    if (old && process.getuid?.() === 0) await chown(draft, old.uid, old.gid)
    if (old) await chmod(draft, old.mode)
    await rename(draft, target)
  } finally {
    await rm(draft, { force: true })
  }
}
