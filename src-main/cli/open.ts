import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { windowFlags } from '../../scripts/runtime.mjs'
import { onSignal, signalStatus } from './signals.ts'

/** Both the source of this file and its build are two folders down. */
const PACKAGE_ROOT = resolve(import.meta.dirname, '../..')

const NO_DISPLAY = `There is no display to open the window on (DISPLAY and WAYLAND_DISPLAY are not set). These need none:
  sotto run -- COMMAND    run a command, with its output masked and retained
  sotto mask              mask standard input
  sotto output list       list retained outputs
  sotto call TOOL [JSON]  run a tool or preset
  sotto mcp               serve the tools to an MCP client`

/** `sotto [FOLDER]` */
export async function open([folder, ...more]: string[], switches: string[]): Promise<number> {
  if (folder !== undefined && !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`"${folder}" is neither a folder nor a command. See sotto --help.`)
  }
  if (more.length > 0) throw new Error('The app opens one folder at a time.')
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) throw new Error(NO_DISPLAY)

  const args = [PACKAGE_ROOT, ...(folder ? [resolve(folder)] : []), ...windowFlags, ...switches]
  const app = spawn(process.execPath, args, { stdio: ['ignore', 'inherit', 'inherit'] })
  onSignal((signal, fromKeyboard) => fromKeyboard || app.kill(signal))
  const [code, signal] = await once(app, 'exit')
  return signal ? signalStatus(signal) : code
}
