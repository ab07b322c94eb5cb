import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Transcript } from '../../src-main/agent/transcript.ts'
import { rewrite } from '../../src-main/store/rewrite.ts'
import { testAgent } from '../support/agent.ts'

const WAIT = 'until [ -e go ]; do sleep 0.01; done'

test('a queued message is on disk after every step, in the queue or as an entry', async () => {
  const { kernel, type, idle, workspace } = await testAgent()
  await type(`!${WAIT}`)
  await type('!echo queued')
  const places = kernel.db.prepare(
    "SELECT count(*) FROM (SELECT body FROM chats UNION ALL SELECT body FROM entries) WHERE body LIKE '%echo queued%'",
  )
  const counts = []
  const { change } = Transcript.prototype
  const spy = vi.spyOn(Transcript.prototype, 'change').mockImplementation(function (changes) {
    change.call(this, changes)
    counts.push(places.pluck().get())
  })
  onTestFinished(() => spy.mockRestore())
  writeFileSync(join(workspace, 'go'), '')
  await idle()
  expect(new Set(counts)).toEqual(new Set([1]))
})

test('a turn does not block the thread while the database is rewritten, and is saved afterwards', async () => {
  const { kernel, type, until, idle, last, transcript, workspace } = await testAgent()
  await type(`!${WAIT}; seq 200000`)
  const outputId = await until(() => last().display.outputId)
  // The rewrite lasts until this lock is given up, and a write on this thread would never let that happen.
  const holder = new Sqlite(kernel.db.name).exec('BEGIN IMMEDIATE')
  const rewritten = rewrite(kernel.db)
  kernel.db.pragma('busy_timeout = 0')

  transcript.notify('guide', 'Meanwhile.')
  const next = type('!echo next')
  writeFileSync(join(workspace, 'go'), '')
  await until(() => kernel.outputs.ends(outputId).tail.bytes.length)
  holder.close()
  await Promise.all([rewritten, next])
  await idle()

  expect(kernel.outputs.info(outputId)).toMatchObject({ complete: true, totalLines: 200_000 })
  const saved = kernel.db.prepare("SELECT coalesce(body ->> 'status', body ->> 'text') FROM entries").pluck().all()
  expect(saved).toEqual(['done', 'Meanwhile.', 'done'])
})
