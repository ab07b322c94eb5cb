import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { findProcesses } from '../../../src-main/exec/processes.ts'
import { SecretValue } from '../../../src-main/secrets/envelope.ts'
import { random } from '../../support/fakes.ts'
import { tempFolder } from '../../support/temp.ts'
import { eventually, testServers } from './harness.ts'
import { everything, filesystem, modern, scripted } from './programs.ts'

async function withScripted(entry = {}, options = {}) {
  const test = await testServers(options)
  const token = random(30)
  await test.add({ ...scripted({ SERVICE_TOKEN: token }), ...entry })
  const process = async () => JSON.parse((await test.call('s__process')).result.text)
  return { ...test, token, process }
}

test("calls server-everything's tools, asking first", async () => {
  const { add, call, asked } = await testServers()
  await add(everything({ MY_API_KEY: random(30) }), 'all')
  expect((await call('all__get-sum', { a: 2, b: 3 })).result).toEqual({ text: 'The sum of 2 and 3 is 5.' })
  expect(asked).toEqual([{ kind: 'tool', name: 'all__get-sum', readOnly: true }])
  expect((await call('all__get-sum', { a: 'x', b: 3 })).error).toContain('$.a')
  expect((await call('all__get-env')).result.text).toContain('"MY_API_KEY": "[REDACTED]"')
  expect((await call('all__get-structured-content', { location: 'Chicago' })).result).toEqual({
    data: expect.objectContaining({ temperature: expect.any(Number) }),
  })
  expect((await call('all__get-tiny-image')).result.attachments).toEqual([
    { type: 'image', mime_type: 'image/png', bytes: expect.any(Number) },
  ])
})

test('masks what server-filesystem reads, and does not let it write a marker back', async () => {
  const key = random(30)
  const { add, call, workspace } = await testServers({ env: { API_TOKEN: key } })
  const path = join(workspace, 'a')
  writeFileSync(path, `use ${key}`)
  await add(filesystem(workspace), 'fs')
  expect((await call('fs__read_text_file', { path })).result).toEqual({ data: { content: 'use [REDACTED]' } })
  const written = await call('fs__write_file', { path, content: 'use [REDACTED]' }, { sawPlaceholder: true })
  expect(written.error).toContain('placeholder')
  expect(readFileSync(path, 'utf8')).toBe(`use ${key}`)
})

test('talks to a server that has only the newest protocol', async () => {
  const { add, call } = await testServers()
  expect((await add(modern())).error).toBeUndefined()
  expect((await call('s__hello')).result).toEqual({ text: 'hello' })
})

test('a denied call never reaches the server', async () => {
  const { call, server } = await withScripted({}, { approve: () => false })
  expect((await call('s__crash')).status).toBe('denied')
  expect(server().status).toBe('connected')
})

test('reads every page of the tool list, and follows its changes', async () => {
  const { call, server, kernel } = await withScripted()
  expect(server().tools).toHaveLength(10)
  await call('s__grow')
  await eventually(() => kernel.tools.get('s__grown')).toBeDefined()
})

test('masks errors and stderr, and retains a large result', async () => {
  const { call, server } = await withScripted()
  expect((await call('s__fail')).error).toBe('[REDACTED] was rejected')
  await eventually(() => server().stderr).toBe('Starting with [REDACTED]')
  const { output_id } = (await call('s__big')).result
  expect((await call('read_output', { output_id, line: 15_000 })).result.text).toMatch(/^a line with \[REDACTED\]\n/)
})

test("gives a server its own variables and none of the person's credentials", async () => {
  const { process } = await withScripted({}, { env: { OPENAI_API_KEY: random(30), OTHER: 'x' } })
  const names = Object.keys((await process()).env)
  expect(names).toEqual(expect.arrayContaining(['PATH', 'SERVICE_TOKEN', 'SOTTO_INSIDE']))
  expect(names.filter((name) => ['OPENAI_API_KEY', 'OTHER'].includes(name))).toEqual([])
})

test('sends a secret only where the schema types it', async () => {
  const { call, server, kernel, asked } = await withScripted()
  kernel.vault.set('mine', new SecretValue(random(20)))
  const sayBack = server().tools[0].name
  expect((await call(sayBack, { words: { $secret: 'mine' } })).result).toEqual({ text: '[REDACTED]' })
  expect(asked.map(({ kind }) => kind)).toEqual(['secret', 'tool'])
  expect((await call(sayBack, { other: { $secret: 'mine' } })).error).toContain('/other')
})

test('a call ends at its time limit or on Stop, and the server is told', async () => {
  const { call, server } = await withScripted({ timeout: 1 })
  expect((await call('s__hang')).error).toContain('within 1 s')
  expect((await call('s__hang', {}, { signal: AbortSignal.timeout(200) })).status).toBe('stopped')
  await eventually(() => server().stderr).toContain('cancelled')
})

test('starts a server again after a crash, and does not repeat the call', async () => {
  const { call, server, process } = await withScripted()
  const { pid } = await process()
  expect((await call('s__crash')).error).toContain('lost during the call')
  await eventually(() => server().status).toBe('connected')
  expect((await process()).pid).not.toBe(pid)
})

test('turning a server off ends its whole process tree and takes its tools away', async () => {
  const { call, servers, server, process, kernel } = await withScripted()
  const roots = [(await process()).pid, Number((await call('s__linger')).result.text)]
  expect(await findProcesses({ roots })).toHaveLength(2)
  servers.setEnabled('s', false)
  expect([server().status, kernel.tools.get('s__process')]).toEqual(['off', undefined])
  await eventually(() => findProcesses({ roots })).toEqual([])
})

test.each([
  [{ command: 'no-such-program' }, 'no-such-program was not found', ''],
  [{ command: 'sh', args: ['-c', 'echo broken >&2; exit 3'] }, 'exited before it was ready', 'broken'],
  [{ command: 'sh', cwd: '/no/such/folder' }, 'does not exist', ''],
  [{ command: 'sh', env: { A: `\${NOT_SET}` } }, 'no variable NOT_SET', ''],
])('says why %j did not start', async (entry, error, stderr) => {
  const { add, server } = await testServers()
  expect(await add(entry)).toMatchObject({ status: 'failed', error: expect.stringContaining(error) })
  await eventually(() => server().stderr).toBe(stderr)
})

test('quitting does not wait for a server that never answers', async () => {
  const { servers, server } = await testServers()
  servers.add(JSON.stringify({ s: { command: 'sh', args: ['-c', 'echo $$ >&2; sleep 600'] } }))
  await eventually(() => server().stderr).not.toBe('')
  const roots = [Number(server().stderr)]
  await servers.close()
  expect(await findProcesses({ roots })).toEqual([])
})

test('envelopes a marked field, and refuses the call where nobody could take it', async () => {
  const minted = join(tempFolder(), 'minted')
  const { add, call, servers, server, caller } = await testServers()
  await add(scripted({ MINTED: minted }))
  expect(server().tools.at(-1).fields).toEqual(['/key/id', '/key/value'])
  servers.setSecretFields('s', 's__mint', ['/key/value'])
  expect((await call('s__mint', {}, { by: 'detached' })).error).toContain('refused before it ran')
  const { result, secrets } = await call('s__mint')
  expect(result).toEqual({ data: { key: { id: 7, value: '[secret]' } } })
  expect(caller.secrets.resolve(secrets[0].handle).reveal()).toBe(readFileSync(minted, 'utf8'))
})
