import { statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { openDatabase } from '../../src-main/store/database.ts'
import { rewrite } from '../../src-main/store/rewrite.ts'
import { tempFolder } from '../support/temp.ts'

function filled() {
  const { db } = openDatabase(join(tempFolder(), 'app.db'))
  onTestFinished(() => db.close())
  db.exec('CREATE TABLE notes (id INTEGER PRIMARY KEY, body BLOB); INSERT INTO notes VALUES (0, randomblob(8000000))')
  return db
}

test('it empties the log, and leaves the connection as it was', async () => {
  const db = filled()
  const settings = () => [db.pragma('busy_timeout'), db.pragma('wal_autocheckpoint')]
  const before = settings()
  await rewrite(db)
  expect(statSync(`${db.name}-wal`).size).toBe(0)
  expect(settings()).toEqual(before)
})

test('what is written meanwhile is kept', async () => {
  const db = filled()
  let done = false
  const rewriting = rewrite(db).finally(() => {
    done = true
  })
  let written = 0
  while (!done) {
    db.prepare('INSERT INTO notes VALUES (?, NULL)').run(++written)
    await setTimeout(5)
  }
  await rewriting
  expect(db.prepare('SELECT count(*) FROM notes WHERE id > 0').pluck().get()).toBe(written)
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
})
