import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { DatabaseTooNew, openDatabase } from '../../src-main/store/database.ts'
import { Setting } from '../../src-main/store/setting.ts'
import { tempFolder } from '../support/temp.ts'

function savedDatabase() {
  const path = join(tempFolder(), 'app.db')
  const { db } = openDatabase(path)
  new Setting(db, 'colour', 'none').set('green')
  db.close()
  return path
}

test('keeps what was stored, in a file that only its user can read', () => {
  const path = savedDatabase()
  const { db, setAside } = openDatabase(path)
  expect([new Setting(db, 'colour', 'none').get(), setAside]).toEqual(['green', undefined])
  expect(statSync(path).mode & 0o077).toBe(0)
  db.close()
})

test.each([
  ['is not a database', (bytes) => bytes.fill('junk')],
  ['was cut short', (bytes) => bytes.subarray(0, 6000)],
  ['has lost its schema', (bytes) => bytes.fill(0xff, 100, 4096)],
  ['has lost every page but the first', (bytes) => bytes.fill(0xff, 4096)],
])('sets aside a file that %s, byte for byte', (_what, damage) => {
  const path = savedDatabase()
  const damaged = damage(readFileSync(path))
  writeFileSync(path, damaged)
  const { db, setAside } = openDatabase(path)
  expect(readFileSync(setAside).equals(damaged)).toBe(true)
  expect(new Setting(db, 'colour', 'none').get()).toBe('none')
  db.close()
})

test('refuses a database from a newer version by name, and leaves it as it is', () => {
  const path = savedDatabase()
  const { db } = openDatabase(path)
  db.pragma('user_version = 999')
  db.close()
  const before = readFileSync(path)
  expect(() => openDatabase(path)).toThrow(DatabaseTooNew)
  expect(() => openDatabase(path)).toThrow(`${path} was written by a newer Sotto (format 999`)
  expect(readFileSync(path).equals(before)).toBe(true)
})
