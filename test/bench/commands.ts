import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { SecretScope } from '../../src-main/secrets/scope.ts'
import { openKernel } from '../../src-main/tools/kernel.ts'
import { lastBytesArrive } from '../exec/slow-reader.ts'
import { percentile, time } from './report.ts'

const SHELL = '/bin/bash'

export async function run(report) {
  const root = mkdtempSync(join(tmpdir(), 'sotto-bench-'))
  const [workspace, HOME] = ['work', 'user'].map((name) => mkdirSync(join(root, name), { recursive: true }))
  const env = { PATH: process.env.PATH, SHELL, HOME }
  const kernel = await openKernel({ home: join(root, 'data'), database: 'app', env })
  const call = (args, by = 'person', signal = new AbortController().signal) => {
    const secrets = new SecretScope({ ...kernel, live: true })
    const caller = { by, chatId: 'bench', workspace, signal, secrets, approve: async () => {}, show() {} }
    return kernel.tools.call('run_command', args, caller)
  }
  const succeed = async (...args) => {
    const { result, error } = await call(...args)
    if (result?.exit_code !== 0) throw new Error(error ?? result.output)
    return result
  }
  try {
    await startUp(report, succeed, env)
    await stopping(report, call)
    report.figure('Runs in which a slow reader got the last bytes of a terminal', await lastBytesArrive(1000), '', {
      atLeast: 1000,
    })
  } finally {
    await kernel.close()
    rmSync(root, { recursive: true })
  }
}

async function startUp(report, succeed, env) {
  const bare = []
  const ours = []
  // Taking turns keeps a change in the machine's load out of the ratio.
  for (let round = 0; round < 300; round++) {
    bare.push(await time(() => once(spawn(SHELL, ['--norc', '-c', 'true'], { env }), 'close'), 1))
    ours.push(await time(() => succeed({ command: 'true' }), 1))
  }
  const median = percentile(ours, 0.5)
  report.figure('true, one-shot', median, 'ms')
  report.figure('true, one-shot, against a bare spawn of the shell', median / percentile(bare, 0.5), 'x', { atMost: 2 })
  report.figure('true, one-shot, in the sandbox', await time(() => succeed({ command: 'true' }, 'agent'), 21), 'ms')
  const { shell } = await succeed({ command: 'true', shell: 'new' })
  report.figure('true, in a persistent shell', await time(() => succeed({ command: 'true', shell }), 51), 'ms')
}

async function stopping(report, call) {
  const command = `sh -c 'trap "" INT TERM; yes'`
  for (const [where, args, by] of [
    ['one-shot', {}, 'person'],
    ['in the sandbox', {}, 'agent'],
    ['in a persistent shell', { shell: 'shell-1' }, 'person'],
  ]) {
    const times = []
    for (let round = 0; round < 5; round++) {
      const controller = new AbortController()
      const calling = call({ command, ...args }, by, controller.signal)
      await sleep(400)
      controller.abort()
      times.push(await time(() => calling, 1))
    }
    report.figure(`Stop of a flood that ignores signals, ${where}`, percentile(times, 0.5), 'ms', { atMost: 200 })
  }
}
