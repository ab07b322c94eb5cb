import { realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import { isWithin } from '../store/paths.ts'

const refusal = (what: string): Error => new Error(`${what} Sotto's data folder, which no tool may read or write.`)

/** `folder` must be a real path. */
export function refuseDataFolder(folder: string, home: string): void {
  if (isWithin(realpathSync(home), folder)) throw refusal(`${folder} is in`)
}

/**
 * Outside the sandbox nothing can hide the data folder, so a command that names it is refused.
 * This guards against accidents: it does not see a path that the command puts together as it runs.
 */
export function refuseNamingDataFolder(command: string, cwd: string, home: string, env: NodeJS.ProcessEnv): void {
  const homes = [home, realpathSync(home)]
  const expanded = command
    .replace(/\$\{?(HOME|SOTTO_HOME|XDG_DATA_HOME)\b\}?/g, (text, name: string) => env[name] ?? text)
    .replace(/(?<=^|[\s=])~(?=\/)/g, (text) => env.HOME ?? text)
  const words = new Set(expanded.match(/(?:\\ |"[^"\n]*"|'[^'\n]*'|[^\s;&|<>()='"`])+/g))
  for (const word of words) {
    const path = resolve(cwd, word.replace(/["']|\\(?= )/g, ''))
    if (homes.some((each) => path.startsWith(each) && isWithin(each, path))) throw refusal('The command names')
  }
}
