import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { electronPath, windowFlags } from '../../../scripts/runtime.mjs'

export const SOTTO = join(import.meta.dirname, '../../../out/main/index.js')
export const EMPTY = join(import.meta.dirname, 'empty.cjs')
const GIVE_UP_MS = 20_000

/** Milliseconds from starting the process to a painted text box. No debugger is attached: its cost would blur the ratio. */
export async function timeStart(app, env) {
  const started = performance.now()
  const child = spawn(electronPath(), [join(import.meta.dirname, 'probe.cjs'), ...windowFlags], {
    env: { ...env, TIMED_APP: app },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: GIVE_UP_MS,
    killSignal: 'SIGKILL',
  })
  const exited = once(child, 'exit')
  for await (const line of createInterface(child.stdout)) {
    if (line !== 'usable') continue
    const elapsed = performance.now() - started
    child.kill('SIGTERM')
    await exited
    return elapsed
  }
  throw new Error(`${app} ended before it showed a text box.`)
}
