// The limits of 1 GiB for one output and 5 GiB for all. It needs 7 GiB of disk, and has no smaller size.
import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { random } from '../../support/fakes.ts'
import { done, MiB } from '../edges.ts'

const GiB = 1024 * MiB
const NOISE_BYTES = 16 * MiB

export async function run(rig) {
  const secret = random(32)
  const { sotto, driver, report } = await rig.launch({ env: { API_TOKEN: secret }, secrets: [secret] })
  const noise = randomBytes(NOISE_BYTES)
    .toString('base64')
    .replace(/.{127}/g, '$&\n')
    .slice(0, NOISE_BYTES)
  writeFileSync(join(sotto.workspace, 'noise'), noise)
  const { window, agent } = driver.routes(await driver.newChat())
  const END = '\n[REDACTED] end\n'
  const print = (bytes) => ({
    command: `while cat noise; do :; done | head -c ${bytes - END.length}; printf '\\n%s end\\n' $API_TOKEN`,
    timeout_seconds: 600,
  })
  const list = () => sotto.call('outputs.list', { skip: 0, limit: 100 })

  async function flood(call, bytes) {
    const result = await done(call('run_command', print(bytes)))
    assert.deepEqual([result.total_bytes, result.complete], [bytes, bytes <= GiB])
    const { text } = await done(call('read_output', { output_id: result.output_id, offset: bytes - END.length }))
    assert.equal(text, END)
    return result.output_id
  }

  const start = performance.now()
  const ids = [await flood(window, GiB)]
  report.figure('1 GiB that hardly compresses', GiB / 1000 / (performance.now() - start), 'MB/s')
  await sotto.call('outputs.pin', { id: ids[0], pinned: true })
  ids.push(await flood(agent, GiB))
  while (!(await list()).outputs.some(({ loss }) => loss === 'shrunk')) {
    assert(ids.length < 8, 'nothing was shrunk')
    ids.push(await flood(ids.length % 2 ? agent : window, GiB + 2 * MiB))
    await rig.sample()
  }

  const { outputs, diskBytes } = await list()
  const losses = ids.map((id) => outputs.find((output) => output.id === id).loss)
  assert.deepEqual(losses, [null, 'shrunk', ...ids.slice(2).map(() => 'limit')])
  assert(diskBytes <= 5 * GiB)
  report.figure('Printed', ids.length, 'GiB')
  report.figure('The database', statSync(join(sotto.home, 'app.db')).size / GiB, 'GiB', { atMost: 5.2 })
  report.figure('Longest stall of the main process', await driver.longestStall(), 'ms')
  for (const id of ids) await sotto.call('outputs.delete', { id })
  report.figure('The database after deleting', statSync(join(sotto.home, 'app.db')).size / MiB, 'MiB', { atMost: 16 })
  report.figure('Longest stall while deleting', await driver.longestStall(), 'ms')

  for (const bytes of [GiB, GiB + 2 * MiB]) {
    const command = `yes ${'a line '.repeat(9)} | head -c ${bytes}`
    const { complete, total_bytes } = await done(driver.routes()['command line']('run_command', { command }))
    assert.deepEqual([total_bytes, complete], [bytes, bytes <= GiB])
  }
  // The audit would otherwise hold all of it in memory.
  rmSync(join(sotto.home, 'cli.db'))
}
