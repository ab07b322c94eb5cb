import { mkdirSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join, relative } from 'node:path'

export async function checkWorkspace(folder: string): Promise<void> {
  const found = await stat(folder).catch(() => undefined)
  if (!found?.isDirectory()) throw new Error(`The workspace folder ${folder} does not exist. Choose another folder.`)
}

/**
 * The workspace of the very first chat: the folder that the app was started in. A dock or a menu starts it in the home
 * folder or above, which is too much to let an agent write to, so it then gets a folder of its own.
 */
export function firstWorkspace(): string {
  if (relative(process.cwd(), homedir()).startsWith('..')) return process.cwd()
  const folder = join(homedir(), 'Sotto')
  mkdirSync(folder, { recursive: true })
  return folder
}
