import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { Scrubber } from '../../src-main/secrets/scrub.ts'
import { maskValue } from '../../src-main/secrets/walk.ts'
import { openCore } from '../../src-main/tools/core.ts'
import { random } from '../support/fakes.ts'
import { MiB, mixedText } from './corpus.ts'
import { time } from './report.ts'

const SIZE = 256 * MiB
const CHUNK = 64 * 1024

export async function run(report) {
  const home = mkdtempSync(join(tmpdir(), 'sotto-bench-'))
  const core = openCore({ home, database: 'app', env: { SOME_TOKEN: random(32) } })
  try {
    await results(report, core)
    await scrubbing(report, core)
  } finally {
    core.close()
    rmSync(home, { recursive: true })
  }
}

async function results(report, { masker }) {
  const rows = Array.from({ length: 10_000 }, (_, id) => ({ id, name: `item ${id}`, url: `https://example.com/${id}` }))
  const walked = await time(() => maskValue(rows, masker))
  const copied = await time(() => JSON.parse(JSON.stringify(rows)))
  report.figure('Masking a result of 10,000 objects', walked, 'ms')
  report.figure('  against a round trip through JSON', walked / copied, 'x')
}

async function scrubbing(report, core) {
  const value = random(32)
  const text = mixedText(SIZE)
  for (let at = MiB; at < SIZE; at += 16 * MiB) text.write(` ${value} `, at)
  const captured = await time(async () => {
    const capture = core.outputs.open({ chatId: 'bench', command: 'cat' })
    for (let at = 0; at < SIZE; at += CHUNK) {
      if (!capture.write('stdout', text.subarray(at, at + CHUNK))) await capture.drained()
    }
    await capture.end({ exitCode: 0 })
  }, 1)

  const scrubber = new Scrubber({ ...core, keyring: { lasting: false }, targets: [core.outputs.scrubbable] })
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  const counted = await time(() => scrubber.count(new SecretValue(value)), 1)
  const scrubbed = await time(() => scrubber.start(scrubber.list()[0].id), 1)
  delay.disable()
  if (scrubber.list()[0].state !== 'done') throw new Error(`The scrub failed: ${scrubber.list()[0].error}`)

  report.figure('Counting a value in 256 MiB of output', counted, 'ms')
  report.figure(
    `Scrubbing it, and rewriting ${Math.round(statSync(core.db.name).size / MiB)} MiB of database`,
    scrubbed,
    'ms',
  )
  report.figure('  against capturing that output', scrubbed / captured, 'x')
  report.figure('Event loop delay meanwhile, p99', delay.percentile(99) / 1e6, 'ms', { atMost: 20 })
}
