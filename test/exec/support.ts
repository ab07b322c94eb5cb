import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { platform } from '../../src-main/exec/platform/index.ts'
import { testKernel } from '../support/kernel.ts'

export const until = (condition) => vi.waitFor(condition, { timeout: 30_000, interval: 20 })

/** A kernel, with `run` and `tool` that return the result of a call that must not fail. */
export async function commandKernel(options) {
  const sotto = await testKernel(options)
  async function tool(name, args, changes) {
    const outcome = await sotto.call(name, args, changes)
    expect(outcome.error).toBeUndefined()
    return outcome.result
  }
  const run = (command, args, changes) => tool('run_command', { command, ...args }, changes)

  /** Waits for a command to write `count` process ids, one a line, to a file in the workspace. */
  const pidsIn = (file, count = 1) =>
    until(() => {
      const pids = readFileSync(join(sotto.workspace, file), 'utf8').split('\n').slice(0, -1).map(Number)
      expect(pids).toHaveLength(count)
      return pids
    })
  return { ...sotto, tool, run, pidsIn }
}

export async function alive(pids) {
  return (await platform.processes()).map(({ pid }) => pid).filter((pid) => pids.includes(pid))
}

/** Starts four processes that each try another way to outlast their command, and lists them in the file `pids`. */
export const STUBBORN = [
  `sh -c 'trap "" TERM INT HUP; echo $$ >> pids; while :; do sleep 1; done' &`,
  `(perl -MPOSIX -e 'setsid; exec @ARGV' sh -c 'echo $$ >> pids; exec sleep 300' &)`,
  `env -i /bin/sh -c 'echo $$ >> pids; exec sleep 300' &`,
  `sh -c 'echo $$ >> pids; exec sleep 300'`,
].join('\n')

/** A web server on loopback that answers every request with `text`. Resolves to its port. */
export async function serve(text) {
  const server = createServer((_request, response) => response.end(text))
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  return server.address().port
}
