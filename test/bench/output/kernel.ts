// Capture, pages and search through the agent's tools, beside the programs that do less of the same.
import { execFile } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { SecretScope } from '../../../src-main/secrets/scope.ts'
import { databasePath } from '../../../src-main/store/database.ts'
import { openKernel } from '../../../src-main/tools/kernel.ts'
import { MiB } from '../corpus.ts'
import { percentile, time } from '../report.ts'

const sh = (command) => promisify(execFile)('bash', ['-c', command])

export async function inKernel(report, scene) {
  const home = join(scene.root, 'data')
  const env = { PATH: process.env.PATH, SHELL: '/bin/bash', HOME: scene.root, ...scene.secrets }
  const kernel = await openKernel({ home, database: 'app', env })
  async function call(name, args) {
    const secrets = new SecretScope({ ...kernel, live: true })
    const signal = new AbortController().signal
    const caller = { by: 'person', chatId: 'bench', workspace: scene.root, signal, secrets, approve() {}, show() {} }
    const { result, error } = await kernel.tools.call(name, args, caller)
    if (error) throw new Error(error)
    return result
  }
  try {
    const small = await call('run_command', { command: scene.print(1) })
    const compressed = join(scene.root, 'peer.zst')
    let large: unknown
    const peer = await time(() => sh(`${scene.print(1024)} | zstd -1 > ${compressed}`), 1)
    const ours = await time(async () => {
      large = await call('run_command', { command: scene.print(1024) })
    }, 1)
    if (!large.complete) throw new Error(large.note)
    report.figure('Command to masked, retained output, 1 GiB', speed(1024 * MiB, ours), 'MB/s')
    report.figure('Command to retained output, against cmd | zstd -1 > file', peer / ours, 'x', { atLeast: 0.4 })
    const onDisk = statSync(databasePath(home, 'app')).size
    report.figure('Disk used by logs, listings and source, of their size', onDisk / large.total_bytes, 'x', {
      atMost: 0.25,
    })

    await pages(report, call, small, large)
    await searches(report, call, large, compressed)
    await hardOutput(report, call)
  } finally {
    await kernel.close()
  }
}

const speed = (bytes, ms) => bytes / ms / 1000

async function pages(report, call, small, large) {
  for (const [key, total] of [
    ['offset', 'total_bytes'],
    ['line', 'total_lines'],
  ]) {
    const times = [[], []]
    // Taking turns keeps a change in the machine's load out of the ratio.
    for (let round = 0; round < 500; round++) {
      for (const [index, output] of [small, large].entries()) {
        const request = { output_id: output.output_id, [key]: randomInt(1, output[total]) }
        times[index].push(await time(() => call('read_output', request), 1))
      }
    }
    const [ofSmall, ofLarge] = times.map((each) => percentile(each, 0.5))
    report.figure(`A page of 1 GiB, by ${key}`, ofLarge, 'ms', { atMost: 2.5 })
    report.figure(`A page of 1 GiB, by ${key}, against one of 1 MiB`, ofLarge / ofSmall, 'x', { atMost: 1.5 })
  }
}

async function searches(report, call, { output_id, total_bytes }, compressed) {
  const search = (args) => time(() => call('search_output', { output_id, ...args }), 1)
  for (const [kind, pattern] of [
    ['rare', 'Segmentation fault'],
    ['common', 'return'],
  ]) {
    const peer = await time(() => sh(`zstd -dc ${compressed} | grep -a -F '${pattern}' | wc -l`), 1)
    const ours = await search({ pattern, literal: true })
    report.figure(`Search of 1 GiB for ${kind} text, against zstd -dc | grep -F`, peer / ours, 'x', { atLeast: 0.5 })
  }
  report.figure(
    'Search ignoring case',
    speed(total_bytes, await search({ pattern: 'fatal', ignore_case: true })),
    'MB/s',
  )
  report.figure('Search by regular expression', speed(total_bytes, await search({ pattern: 'err.*\\d{3}' })), 'MB/s')
}

async function hardOutput(report, call) {
  const size = 100 * MiB
  for (const [kind, source] of [
    ['one line', `tr '\\0' x < /dev/zero`],
    ['two-byte lines', 'yes'],
    ['binary data', 'cat /dev/urandom'],
    ['colour', `yes $'\\e[32mok\\e[0m test/output/page.test.ts \\e[2m(12 ms)\\e[0m'`],
    ["grep's colour", `yes $'src/a.c:12: a \\e[01;31m\\e[Kmatch\\e[m\\e[K in a line of source'`],
    ['progress redraws', `yes '[=====>      ] 45% 1.2 MB/s' | tr '\\n' '\\r'`],
    ['a secret on every line', 'yes "GET /v1/items?page=2 200 12 ms auth=$SERVICE_0_TOKEN"'],
  ]) {
    const ms = await time(() => call('run_command', { command: `${source} | head -c ${size}` }), 1)
    report.figure(`Command to retained output, 100 MiB of ${kind}`, speed(size, ms), 'MB/s')
  }
}
