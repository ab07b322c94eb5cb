import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Masker } from '../../src-main/masking/masker.ts'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { KnownValues } from '../../src-main/secrets/known-values.ts'
import { openDatabase } from '../../src-main/store/database.ts'
import { random } from '../support/fakes.ts'
import { writeFiles } from '../support/leak-cases.ts'
import { tempFolder } from '../support/temp.ts'

const [first, second] = [random(24), random(24)]

async function open({ env = {}, files = {}, db } = {}) {
  const [workspace, userHome] = [tempFolder(), tempFolder()]
  writeFiles({ files }, { workspace, userHome })
  const masker = new Masker()
  const known = new KnownValues({ masker, db })
  onTestFinished(() => known.close())
  known.addEnvironment({ HOME: userHome, ...env })
  await known.refresh(workspace)
  return { known, masker, workspace, userHome }
}

test('lists names and sources, and labels markers with them', async () => {
  const { known, masker } = await open({
    env: { SHOP_TOKEN: first, EDITOR: 'vi' },
    files: { '~/.aws/credentials': `[default]\naws_secret_access_key = ${second}` },
  })
  expect(known.list()).toEqual([
    { id: '0', name: 'SHOP_TOKEN', source: 'the environment', secret: true },
    { id: '1', name: 'aws_secret_access_key', source: '~/.aws/credentials', secret: true },
  ])
  expect(masker.text(first).marks).toEqual([{ name: 'SHOP_TOKEN', source: 'the environment', at: 0 }])
})

test('reads a changed file again, keeps its old value, and is silent when nothing changed', async () => {
  const { known, masker, workspace } = await open({ files: { '.env': `A_TOKEN=${first}` } })
  const changed = vi.fn()
  known.onChange(changed)
  await known.refresh(workspace)
  expect(changed).not.toHaveBeenCalled()

  writeFileSync(join(workspace, '.env'), `A_TOKEN="${second}"`)
  void known.refresh(workspace)
  await known.refresh(workspace)
  expect(masker.string(`${first} ${second}`)).toBe('[REDACTED] [REDACTED]')
  expect(changed).toHaveBeenCalledOnce()
})

test.for([
  ['.env', `A_TOKEN=${first}#${second}`],
  ['~/.pypirc', `[pypi]\npassword = ${first};${second}`],
])('a comment sign inside a value in %s is read both ways', async ([name, text]) => {
  const { masker } = await open({ files: { [name]: text } })
  expect(masker.string(`${first} and ${text.slice(-49)}`)).toBe('[REDACTED] and [REDACTED]')
})

test('reports what it cannot read without quoting it, and reads the rest', async () => {
  const { known, masker, workspace, userHome } = await open({
    files: {
      '~/.docker/config.json': `{"auths": ${second}`,
      '~/.kube/config': `token: [${second}`,
      '.env.windows': Buffer.from(`A_TOKEN=${second}`, 'utf16le'),
      '.env.local': `A_TOKEN=${first}`,
    },
  })
  mkdirSync(join(workspace, '.env'))
  execFileSync('mkfifo', [join(workspace, '.env.pipe')])
  await known.refresh(workspace)
  expect(known.problems()).toEqual([
    { path: join(workspace, '.env.pipe'), message: expect.stringContaining('a pipe') },
    { path: join(workspace, '.env.windows'), message: 'It is not UTF-8 text. Save it as UTF-8.' },
    { path: join(userHome, '.docker/config.json'), message: 'It is not valid JSON.' },
    { path: join(userHome, '.kube/config'), message: 'It is not valid YAML.' },
  ])
  expect(masker.string(first)).toBe('[REDACTED]')

  rmSync(join(userHome, '.kube/config'))
  await known.refresh(join(workspace, 'missing'))
  expect(known.problems()).toHaveLength(1)
})

test('an envelope is known at once, and takes the label that its maker gives it later', async () => {
  const { known, masker } = await open()
  new SecretValue(first, 'deploy key')
  new SecretValue({ status: 'created', codes: [second] }, 'reply')
  expect(masker.string(`${first} ${second} created`)).toBe('[REDACTED] [REDACTED] created')

  known.add(first, { name: 'DEPLOY', source: 'the vault' })
  known.add(first, { name: 'RENAMED', source: 'the vault' })
  expect(known.list().map(({ name }) => name)).toEqual(['RENAMED', 'reply'])
  expect(masker.text(first).marks).toEqual([{ name: 'RENAMED', source: 'the vault', at: 0 }])
})

test('a value marked as not secret shows, also by shape and after a restart, but a new one does not', async () => {
  const { db } = openDatabase(join(tempFolder(), 'test.db'))
  onTestFinished(() => db.close())
  const line = `MAPS_TOKEN=${first}`
  const { known, masker } = await open({ db, env: { MAPS_TOKEN: first }, files: { '.env': line } })
  known.setSecret('0', false)
  expect(masker.string(line)).toBe(line)
  expect(known.list().map(({ secret }) => secret)).toEqual([false, false])
  expect(db.serialize().includes(first)).toBe(false)

  expect((await open({ db, env: { MAPS_TOKEN: first } })).masker.string(line)).toBe(line)
  expect((await open({ db, env: { MAPS_TOKEN: second } })).masker.string(second)).toBe('[REDACTED]')
  known.setSecret('1', true)
  expect(masker.string(first)).toBe('[REDACTED]')
})
