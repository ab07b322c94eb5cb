import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { findLeaks, folderSurfaces } from '../support/audit.ts'
import { random } from '../support/fakes.ts'
import { tempFolder } from '../support/temp.ts'
import { numbered, openOutputs } from './open.ts'

const secret = random(32)
const masked = (count) => numbered(count, (line) => `${line} [REDACTED]`)

function flood(folder, lines) {
  const script = join(import.meta.dirname, 'flood.ts')
  const child = spawn(process.execPath, [script, folder, secret, String(lines)], {
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

test('after SIGKILL in mid-flood, the output so far is there, marked incomplete, without any of the secret', async () => {
  const { outputs, db, folder, textOf } = openOutputs()
  const child = flood(folder, Infinity)
  await vi.waitFor(() => expect(outputs.list()[0]?.totalBytes).toBeGreaterThan(1_000_000), { timeout: 50_000 })
  outputs.recover()
  expect(outputs.list()[0].status).toBe('running')

  child.kill('SIGKILL')
  await once(child, 'exit')
  outputs.recover()
  const [info] = outputs.list()
  expect(info).toMatchObject({ status: 'interrupted', complete: false, note: expect.stringContaining('Sotto ended') })
  const text = textOf(info.id)
  expect(text).toHaveLength(info.totalBytes)
  expect(masked(info.totalLines).startsWith(text)).toBe(true)
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
  expect(findLeaks([secret], folderSurfaces(folder))).toEqual([])
})

test('several processes make one new database and write to it at once', async () => {
  const folder = tempFolder()
  const exits = await Promise.all(Array.from({ length: 5 }, () => once(flood(folder, 60_000), 'exit')))
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0, 0, 0])
  const { outputs, textOf } = openOutputs({ folder })
  const whole = masked(60_000)
  expect(outputs.list().map(({ id, complete }) => complete && textOf(id) === whole)).toEqual(Array(5).fill(true))
})
