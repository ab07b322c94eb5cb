import { chmodSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { random } from '../support/fakes.ts'
import { testKernel, testKeyring } from '../support/kernel.ts'

async function minted(options, value = random(32)) {
  const parts = await testKernel({ by: 'agent', ...options })
  const { handle } = parts.caller.secrets.offer(new SecretValue(value, 'webhook secret'))
  const store = (args) => parts.call('store_secret', { secret: handle, name: 'HOOK_SECRET', ...args })
  return { ...parts, value, handle, store, file: join(parts.workspace, '.env') }
}

describe('in a .env file', () => {
  test('one approval names the secret and its place, and a new file is private', async () => {
    const questions = []
    const { store, file, value, kernel } = await minted({ approve: (permissions) => questions.push(permissions) })
    expect((await store({ path: '.env' })).result).toEqual({ stored_in: '.env', name: 'HOOK_SECRET', created: true })
    expect(questions).toMatchObject([
      [{ kind: 'secret', name: 'webhook secret', destination: 'HOOK_SECRET in .env' }, { kind: 'write' }],
    ])
    expect(readFileSync(file, 'utf8')).toBe(`HOOK_SECRET=${value}\n`)
    expect(statSync(file).mode & 0o777).toBe(0o600)
    expect(kernel.pending.untaken()).toBe(0)
    expect(kernel.history.recent()).toMatchObject([{ action: 'stored', destination: 'HOOK_SECRET in .env' }])
  })

  test('it says when only dotenv can read the value', async () => {
    const { store } = await minted({}, `${random(16)}'$x`)
    expect((await store({ path: '.env' })).result.note).toContain('never with `source`')
  })

  test('it replaces an old key, shows neither, keeps the mode, and can be undone', async () => {
    const { store, file, value, shown, kernel } = await minted()
    const old = random(32)
    const before = `\uFEFF# keys\r\nHOOK_SECRET="${old}" # rotate\r\nPORT=80`
    writeFileSync(file, before)
    chmodSync(file, 0o640)
    await store({ path: '.env' })
    expect(readFileSync(file, 'utf8')).toBe(before.replace(`"${old}"`, value))
    expect(statSync(file).mode & 0o777).toBe(0o640)
    expect(JSON.stringify(shown)).not.toMatch(new RegExp(`${old}|${value}`))
    await kernel.edits.undo(shown[0].edit.undoId)
    expect(readFileSync(file, 'utf8')).toBe(before)
  })

  test('two at once both land', async () => {
    const { store, file, value } = await minted()
    await Promise.all(['A_KEY', 'B_KEY'].map((name) => store({ path: '.env', name })))
    expect(readFileSync(file, 'utf8').split('\n').sort()).toEqual(['', `A_KEY=${value}`, `B_KEY=${value}`])
  })

  test('a denial writes nothing', async () => {
    const { store, file, kernel } = await minted({ approve: () => false })
    expect((await store({ path: '.env' })).status).toBe('denied')
    expect(existsSync(file)).toBe(false)
    expect(kernel.pending.untaken()).toBe(1)
  })

  test.each([
    [{ path: 'config.json' }, /not a .env file/],
    [{ path: '.envrc' }, /not a .env file/],
    [{ path: '.env.example' }, /template/],
    [{ path: '.env', name: 'A=1\nB' }, /can't be a key/],
    [{ path: '.env', secret: 'handle-00000000' }, /"handle-00000000" is unknown or has expired/],
  ])('%j is refused before anyone is asked', async (args, error) => {
    const { store, asked } = await minted()
    expect((await store(args)).error).toMatch(error)
    expect(asked).toEqual([])
  })

  test('a link cannot lead it into another kind of file, nor a path into the data folder', async () => {
    const { store, file, workspace, home } = await minted()
    symlinkSync(join(workspace, 'README.md'), file)
    expect((await store({ path: '.env' })).error).toMatch(/README.md is not a .env file/)
    expect((await store({ path: join(home, '.env') })).error).toMatch(/data folder/)
  })

  test('a UTF-16 file is left alone', async () => {
    const { store, file } = await minted()
    const before = Buffer.from('\uFEFFA=1\r\n', 'utf16le')
    writeFileSync(file, before)
    expect((await store({ path: '.env' })).error).toMatch(/UTF-16/)
    expect(readFileSync(file)).toEqual(before)
  })
})

describe('in the vault', () => {
  test('the name then works as a handle, and an earlier value is kept', async () => {
    const { store, kernel, value, asked, caller } = await minted()
    kernel.vault.add('HOOK_SECRET', new SecretValue(random(32)))
    expect((await store()).result).toMatchObject({
      name: 'HOOK_SECRET',
      earlier_value_kept_as: 'HOOK_SECRET (earlier)',
    })
    expect(asked).toEqual([{ kind: 'secret', name: 'webhook secret', destination: 'the vault, as HOOK_SECRET' }])
    expect(caller.secrets.resolve('HOOK_SECRET').reveal()).toBe(value)
  })

  test('without a keyring it is refused, and the secret stays untaken', async () => {
    const { store, kernel } = await minted({ keyring: testKeyring(false) })
    expect((await store()).error).toMatch(/would not last/)
    expect(kernel.pending.untaken()).toBe(1)
  })
})
