import { realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { TAG_VARIABLE } from './tags.ts'

export const NEW_SHELL = 'new'

/** What a caller asks for. */
export interface Request {
  by: string
  chatId: string
  workspace: string
  command: string
  cwd?: string
  /** A shell's id, or `NEW_SHELL`. */
  shell?: string
  background?: boolean
  secretOutput?: string[] | true
  /** The names that secrets will have in the command's environment. */
  variables: string[]
  /** Why it should run outside the sandbox. */
  unsandboxed?: string
}

/** A request that can be carried out, as the person is asked about it: `unsandboxed` is set unless it will be confined. */
export interface Plan extends Request {
  /** The real path of `cwd`, or of the workspace. */
  folder: string
}

/** Throws for a request that could never be carried out, before anyone is asked to approve it. */
export function checkRequest({ by, command, shell, background, secretOutput, variables }: Request): void {
  if (command.trim() === '') throw new Error('The command is empty.')
  if (command.includes('\0')) throw new Error('A command cannot contain a NUL character.')
  if (secretOutput && (shell !== undefined || background)) {
    throw new Error("secret_output can't be combined with shell or background.")
  }
  if (background && by === 'detached') {
    throw new Error("A detached run can't use background: its commands end when its call returns.")
  }
  const pointer = Array.isArray(secretOutput) ? secretOutput.find((each) => each && !each.startsWith('/')) : undefined
  if (pointer)
    throw new Error(`"${pointer}" in secret_output is not a JSON pointer. One starts with a slash: "/data/key".`)
  for (const name of variables) {
    if (!/^[A-Za-z_]\w*$/.test(name)) throw new Error(`"${name}" in secrets is not a name for an environment variable.`)
    if (name === TAG_VARIABLE || name === 'SOTTO_INSIDE')
      throw new Error(`${name} is set by Sotto, and can't hold a secret.`)
  }
}

export function folderOf({ workspace, cwd = '' }: Request, env: NodeJS.ProcessEnv): string {
  const path = resolve(
    workspace,
    cwd.replace(/^~(?=$|[/\\])/, () => env.HOME ?? homedir()),
  )
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw new Error(`The folder ${path} does not exist.`)
  if (!stats.isDirectory()) throw new Error(`${path} is not a folder.`)
  return realpathSync(path)
}
