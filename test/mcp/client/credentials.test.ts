import { expect, test } from 'vitest'
import { Masker } from '../../../src-main/masking/masker.ts'
import { parseServers } from '../../../src-main/mcp/client/config.ts'
import { expand } from '../../../src-main/mcp/client/launch.ts'
import { findLeaks, folderSurfaces } from '../../support/audit.ts'
import { random } from '../../support/fakes.ts'
import { testKeyring } from '../../support/kernel.ts'
import { eventually, testServers } from './harness.ts'
import { scripted } from './programs.ts'

const url = 'https://example.invalid'
const storedLaunch = ({ db }) =>
  JSON.parse(db.prepare("SELECT value FROM settings WHERE key = 'mcpServers'").pluck().get())[0].launch

test.each([
  ['a variable', (key) => ({ command: 'x', env: { SERVICE_TOKEN: key } })],
  ['a database address', (key) => ({ command: 'x', env: { DB: `postgres://me:${key}@db/x` } })],
  [
    'JSON in a variable',
    (key) => ({ command: 'x', env: { HEADERS: JSON.stringify({ Authorization: `Bearer ${key}` }) } }),
  ],
  ['a variable, by its shape', (key) => ({ command: 'x', env: { GH: `ghp_${key}` } })],
  ['an option', (key) => ({ command: 'x', args: ['--api-key', key, '--verbose'] })],
  ['an option with =', (key) => ({ command: 'x', args: [`--token=${key}`] })],
  ["Docker's -e", (key) => ({ command: 'docker', args: ['run', '-e', `API_TOKEN=${key}`] })],
  ["a proxy's header", (key) => ({ command: 'x', args: ['--header', `X-API-Key: ${key}`] })],
  ['an address as an argument', (key) => ({ command: 'x', args: [`postgres://me:${key}@db/x`] })],
  ['a shell command', (key) => ({ command: 'sh', args: ['-c', `cd /srv && API_TOKEN=${key} exec server`] })],
  ['a header', (key) => ({ url, headers: { Authorization: `Bearer ${key}` } })],
  ['a query', (key) => ({ url: `${url}/mcp?profile=a&apiKey=${key}` })],
  ['a path', (key) => ({ url: `${url}/s/${key}/mcp` })],
])('a credential in %s moves to the vault, becomes known and still reaches the server', async (_place, entry) => {
  const { servers, server, kernel, home, events } = await testServers()
  const key = `${random(35)}7`
  const json = JSON.stringify({ s: { ...entry(key), disabled: true } })
  servers.add(json)
  expect(server().credentials).toHaveLength(1)
  expect(kernel.masker.string(`say ${key}`)).not.toContain(key)
  expect(expand(storedLaunch(kernel), kernel.vault, {})).toEqual(parseServers(json)[0].launch)
  const shown = { place: 'window', content: JSON.stringify([server(), events]) }
  expect(findLeaks([key], [shown, ...folderSurfaces(home)])).toEqual([])
})

test('leaves settings and references where they are', async () => {
  const { servers, server, kernel } = await testServers()
  const env = {
    LOG: 'debug',
    SORT_KEY: 'name',
    USE_TOKEN: 'true',
    TOKEN_FILE: '/a/b',
    API_TOKEN: `\${A}`,
    B: `\${C:-c}`,
  }
  servers.add(
    JSON.stringify({
      s: {
        command: 'x',
        args: ['--auth', 'oauth', '--no-token', 'stdio', '--ask-password', '-v'],
        env,
        disabled: true,
      },
    }),
  )
  expect(server().credentials).toEqual([])
  expect(expand(storedLaunch(kernel), kernel.vault, { A: 'a' }).env).toEqual({ ...env, API_TOKEN: 'a', B: 'c' })
})

test.each([
  [true, { status: 'connected' }],
  [false, { status: 'failed', error: expect.stringContaining('The vault has no "mcp.s.SERVICE_TOKEN"') }],
])('after a restart where the keyring lasts (%s)', async (lasting, expected) => {
  const first = await testServers({ keyring: testKeyring(lasting) })
  await first.add(scripted({ SERVICE_TOKEN: random(30) }))
  await first.servers.close()
  await first.close()
  const { server } = await testServers({ home: first.home, keyring: first.keyring })
  await eventually(server).toMatchObject(expected)
})

test('adding a server again replaces it and keeps its secret fields', async () => {
  const { servers, server, kernel } = await testServers()
  const json = (token) => JSON.stringify({ 'My server': scripted({ SERVICE_TOKEN: token }) })
  expect(servers.add(json(random(30)))).toEqual({ added: ['My server'], replaced: [] })
  servers.setSecretFields('My_server', 'My_server__mint', [''])
  const token = random(30)
  expect(servers.add(json(token))).toEqual({ added: [], replaced: ['My server'] })
  expect(kernel.vault.get(server().credentials[0]).reveal()).toBe(token)
  await eventually(() => server().tools.at(-1)?.secretFields).toEqual([''])
})

test('a scrub moves a value that has turned out to be a secret', async () => {
  const { servers, kernel } = await testServers()
  const [token, value] = [`ghp_${random(36)}`, random(30)]
  servers.add(JSON.stringify({ s: { command: 'x', args: [token, value], disabled: true } }))
  const masker = new Masker()
  masker.add({ value, label: { name: 'late', source: 'the vault' } })
  expect(await servers.scrubbable.count(masker)).toBe(1)
  await servers.scrubbable.scrub(masker)
  expect(await servers.scrubbable.count(masker)).toBe(0)
  expect(expand(storedLaunch(kernel), kernel.vault, {}).args).toEqual([token, value])
})
