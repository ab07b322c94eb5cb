import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { needsAsking } from '../../src-main/agent/approvals/policy.ts'
import { testAgent } from '../support/agent.ts'
import { random } from '../support/fakes.ts'
import { noSandbox } from '../support/sandbox.ts'

const command = (text) => ({ tool: 'run_command', args: { command: text } })

const PERMISSIONS = {
  'a sandboxed command': { kind: 'command', command: 'ls', cwd: '/w' },
  'an unsandboxed command': { kind: 'command', command: 'ls', cwd: '/w', unsandboxed: '' },
  'a write inside': { kind: 'write', path: '/w/a', outside: false },
  'a write outside': { kind: 'write', path: '/a', outside: true },
  'a read outside': { kind: 'read', path: '/a' },
  'a host': { kind: 'network', host: 'example.test' },
  'a tool that says it only reads': { kind: 'tool', name: 'x', readOnly: true },
  'a secret': { kind: 'secret', name: 'KEY', destination: 'a command' },
}
const ALL = Object.keys(PERMISSIONS)

test.each([
  ['agent', 'sandbox', true, ALL.filter((name) => name !== 'a sandboxed command' && name !== 'a write inside')],
  ['agent', 'sandbox', false, ALL],
  ['agent', 'ask', true, ALL],
  ['agent', 'never', false, ['a secret']],
  ['person', 'ask', false, ['a secret']],
])('what asks for the %s in mode %s, sandbox %s', (by, mode, sandbox, expected) => {
  expect(ALL.filter((name) => needsAsking(PERMISSIONS[name], { by, mode, sandbox }))).toEqual(expected)
})

test('a denied command does not run, and the model is told', async () => {
  const { model, type, decide, idle, last, workspace, approvals } = await testAgent({ mode: 'ask' })
  model.replies(command('touch ran'), ({ result }) => ({ text: result.status }))
  await type('Go')
  const approval = await decide(false)
  await idle()
  expect(last().text.text).toBe('denied')
  expect(existsSync(join(workspace, 'ran'))).toBe(false)
  expect(() => approvals.decide(approval.id, { allow: true })).toThrow('already been answered')
})

test('a remembered command cannot be stretched', async () => {
  const { model, type, say, decide, idle, approvals } = await testAgent({ mode: 'ask' })
  const run = (text) => model.replies(command(text), { text: 'Done.' })
  run('echo hi')
  await type('Go')
  await decide(true, true)
  await idle()
  run('echo hi')
  expect((await say('Again')).text.text).toBe('Done.')

  for (const more of [
    '; touch x',
    ' && touch x',
    ' $(touch x)',
    ' `touch x`',
    '\ntouch x',
    ' > x',
    ' | sh',
    ' there',
  ]) {
    run(`echo hi${more}`)
    await type('Go')
    expect((await decide(false)).permissions[0].command).toBe(`echo hi${more}`)
    await idle()
  }

  approvals.forget(approvals.remembered[0].id)
  run('echo hi')
  await type('Go')
  await decide(false)
})

test('a command that holds a secret is shown masked and cannot be remembered', async () => {
  const secret = random(32)
  const { model, type, decide, approvals } = await testAgent({ mode: 'ask', env: { DEPLOY_TOKEN: secret } })
  model.replies(command(`echo ${secret}`), { text: 'Done.' })
  await type('Go')
  const approval = await decide(true, true)
  expect(approval.permissions[0].command).toBe('echo [REDACTED]')
  expect(approval.rememberAs).toBeUndefined()
  expect(approvals.remembered).toEqual([])
})

test('only the first request to a host asks', async () => {
  const { model, type, decide, idle, transcript } = await testAgent({ mode: 'sandbox' })
  const request = { tool: 'http_request', args: { url: `${model.url}/health` } }
  model.replies(request, request, { text: 'Done.' })
  await type('Go')
  expect((await decide(true)).permissions).toMatchObject([{ kind: 'network' }])
  await idle()
  expect(transcript.entries().filter(({ status }) => status === 'done')).toHaveLength(2)
})

test('Stop closes an open approval', async () => {
  const { model, type, until, idle, last, chats, chatId, transcript } = await testAgent({ mode: 'ask' })
  model.replies(command('true'))
  await type('Go')
  await until(() => last().approval)
  chats.turns(chatId).stop()
  await idle()
  expect(transcript.entries()[2]).toMatchObject({ status: 'stopped' })
  expect(transcript.entries()[2].approval).toBeUndefined()
})

test('the question about a host goes when its command ends', async ({ skip }) => {
  skip(Boolean(noSandbox), noSandbox)
  const { model, type, until, idle, last, workspace, transcript, sent } = await testAgent({ mode: 'sandbox' })
  model.replies(command(`curl -s ${model.url} & until [ -e end ]; do sleep 0.05; done`), { text: 'Done.' })
  await type('Go')
  await until(() => last()?.approval)
  writeFileSync(join(workspace, 'end'), '')
  await until(() => last().text?.text === 'Done.')
  await idle()
  expect(transcript.entries().filter(({ approval }) => approval)).toEqual([])
  expect(sent()[0].body.messages[0].content).toContain('Commands run in a sandbox')
})
