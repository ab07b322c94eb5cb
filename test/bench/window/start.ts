import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { electronPath, windowFlags } from '../../../scripts/runtime.mjs'

export const SOTTO = join(import.meta.dirname, '../../..')
export const EMPTY = join(import.meta.dirname, 'empty.cjs')

/** Milliseconds from starting the process to a painted text box. No debugger is attached: its cost would blur the ratio. */
export async function timeStart(app, env) {
  const started = performance.now()
  const args = ['-r', join(import.meta.dirname, 'probe.cjs'), app, ...windowFlags]
  const child = spawn(electronPath(), args, { env, stdio: ['ignore', 'pipe', 'ignore'] })
  const exited = once(child, 'exit')
  for await (const line of createInterface(child.stdout)) {
    if (line !== 'usable') continue
    const elapsed = performance.now() - started
    child.kill()
    await exited
    return elapsed
  }
  throw new Error(`${app} ended before it showed a text box.`)
}
