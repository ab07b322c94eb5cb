// The built `sotto` command, started as its users start it, in folders of its own.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { signal } from '../../src-main/exec/platform/programs.ts'
import { findLeaks, folderSurfaces } from './audit.ts'
import { random } from './fakes.ts'
import { tempFolder } from './temp.ts'

export const SOTTO = join(import.meta.dirname, '../../scripts/sotto.mjs')

/** Retries `check` until it stops throwing. */
export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })

/** One that has ended and only waits for its parent to notice does not count. */
export function isRunning(pid) {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout)
}

/** `secret` is in the environment as API_TOKEN, and `extraEnv` is added to that. */
export function commandLine(extraEnv = {}) {
  const root = tempFolder()
  const [home, workspace, userHome] = ['data', 'work', 'user'].map((name) => join(root, name))
  for (const folder of [workspace, userHome]) mkdirSync(folder)
  const secret = random(32)
  const { PATH, ELECTRON_OVERRIDE_DIST_PATH = '' } = process.env
  const env = {
    PATH,
    ELECTRON_OVERRIDE_DIST_PATH,
    SOTTO,
    HOME: userHome,
    SOTTO_HOME: home,
    API_TOKEN: secret,
    ...extraEnv,
  }

  /** Starts a program as the leader of a process group. `ended` has its status and all that it printed. */
  function startProgram(program, args) {
    const child = spawn(program, args, { cwd: workspace, env, detached: true })
    const [out, err] = [[], []]
    child.stdout.on('data', (chunk) => out.push(chunk))
    child.stderr.on('data', (chunk) => err.push(chunk))
    // It may end without reading all of its input.
    child.stdin.on('error', () => {})
    onTestFinished(() => signal(-child.pid, 'SIGKILL'))
    const printed = () => String(Buffer.concat(out))
    return {
      child,
      printed,
      untilPrinted: (text) => eventually(() => expect(printed()).toContain(text)),
      ended: once(child, 'close').then(([status]) => {
        const result = { status, stdout: printed(), stderr: String(Buffer.concat(err)) }
        return Object.defineProperty(result, 'bytes', { value: Buffer.concat(out) })
      }),
    }
  }

  function finish({ child, ended }, input) {
    child.stdin.end(input)
    return ended
  }

  const start = (args) => startProgram('node', [SOTTO, ...args])
  const sotto = (args, input) => finish(start(args), input)
  return {
    home,
    workspace,
    userHome,
    env,
    secret,
    start,
    sotto,
    /** Runs a bash script, in which `$SOTTO` is the command. */
    shell: (script) => finish(startProgram('bash', ['-c', script])),
    outputs: async () => JSON.parse((await sotto(['output', 'list', '--json'])).stdout),
    /** The files of the data folder that hold `secret` or one of `others`. */
    leaks: (...others) => findLeaks([secret, ...others], folderSurfaces(home)),
  }
}
