import { existsSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { composerJob, resumeJob } from '../../src-main/agent/jobs.ts'
import { testAgent } from '../support/agent.ts'
import { random } from '../support/fakes.ts'
import { tempFolder } from '../support/temp.ts'

const command = (text) => ({ tool: 'run_command', args: { command: text } })

test('masks a secret that the model writes, however its stream is cut', async () => {
  const secret = random(32)
  const { model, say, events, sent } = await testAgent({ env: { DEPLOY_TOKEN: secret } })
  model.replies({ reasoning: `Is it ${secret}?`, text: `Voilà: ${secret} ✓`, chunkSize: 3 }, { text: 'Fine.' })
  const reply = await say('Guess')
  expect(reply.text).toMatchObject({ text: 'Voilà: [REDACTED] ✓', marks: [{ at: 7, name: 'DEPLOY_TOKEN' }] })
  await say('Again')
  expect(JSON.stringify(events) + sent()[1].text).not.toContain(secret.slice(0, 8))
})

test('hides a pasted secret, and gives the model a handle that works', async () => {
  const secret = `ghp_${random(36)}`
  const { model, type, decide, idle, transcript, sent } = await testAgent()
  model.replies(
    ({ last }) => ({
      tool: 'run_command',
      args: { command: 'printf %s "$PASTED" | wc -c', secrets: { PASTED: /handle (\S+?)\.?\]/.exec(last)[1] } },
    }),
    { text: 'Done.' },
  )
  await type(`Use ${secret} please`)
  await decide(true)
  await idle()
  expect(transcript.record.title).toBe('Use [REDACTED] please')
  expect(transcript.entries()[2].result.output.trim()).toBe('40')
  expect(JSON.stringify([transcript.entries(), sent()])).not.toContain(secret.slice(4, 20))
})

test.each([
  ['arguments that are not JSON', { tool: 'run_command', args: '{"command": "ech' }, /JSON|object/],
  ['a missing argument', { tool: 'run_command', args: {} }, /command/],
  ['an unknown tool', { tool: 'teleport' }, /no tool named/],
  ['an unknown output id', { tool: 'read_output', args: { output_id: 'nothing' } }, /nothing/],
])('tells the person and the model of %s, and goes on', async (_what, call, expected) => {
  const { model, say, transcript } = await testAgent()
  model.replies(call, ({ result }) => ({ text: result.error }))
  expect((await say('Try')).text.text).toMatch(expected)
  expect(transcript.entries()[2]).toMatchObject({ status: 'failed', error: expect.stringMatching(expected) })
})

test('keeps the message when the workspace has gone', async () => {
  const { say, transcript, workspace } = await testAgent()
  rmSync(workspace, { recursive: true })
  expect((await say('Hello')).text).toContain(`${workspace} does not exist`)
  expect(transcript.entries()[0].text.text).toBe('Hello')
})

test('runs the calls of one reply in order, and answers each', async () => {
  const { model, say, sent } = await testAgent()
  model.replies({ text: 'Both.', calls: [command('echo first > f'), command('cat f')] }, { text: 'Done.' })
  await say('Go')
  const [, , reply, ...results] = sent()[1].body.messages
  expect(results.map((result) => result.tool_call_id)).toEqual(reply.tool_calls.map((call) => call.id))
  expect(results[1].content).toContain('first')
})

test('queues what is typed during a turn, and can take it back', async () => {
  const { model, type, idle, transcript, chats, chatId, until, sent } = await testAgent()
  const gate = Promise.withResolvers()
  model.replies(() => gate.promise, { text: 'Third answer.' })
  for (const text of ['First', 'Second', 'Third']) await type(text)
  expect(transcript.chat.queued.map(({ text }) => text.text)).toEqual(['Second', 'Third'])
  chats.turns(chatId).remove(transcript.chat.queued[0].id)
  await until(() => sent().length === 1)
  gate.resolve({ text: 'First answer.' })
  await idle()
  expect(transcript.entries().map(({ text }) => text.text)).toEqual([
    'First',
    'First answer.',
    'Third',
    'Third answer.',
  ])
})

test('runs one chat while another waits', async () => {
  const { type, chats, kernel, until, transcript } = await testAgent()
  await type('!sleep 60')
  const other = chats.transcript(chats.create().id)
  await chats.start(other.record.id, composerJob('!echo meanwhile', kernel.tools))
  await until(() => other.chat.state === 'idle')
  expect(other.entries()[0].result.output).toContain('meanwhile')
  expect(transcript.chat.state).toBe('working')
})

test('stops a command, keeps its output and asks the model no more', async () => {
  const { model, type, until, idle, chats, chatId, transcript, workspace, sent } = await testAgent()
  model.replies({ calls: [command('echo begun; touch begun; sleep 60'), command('touch second')] })
  await type('Go')
  await until(() => existsSync(join(workspace, 'begun')))
  chats.turns(chatId).stop()
  await idle()
  expect(transcript.entries().slice(2)).toMatchObject([
    { status: 'stopped', result: { output: expect.stringContaining('begun'), complete: false } },
    { notice: 'stopped' },
  ])
  expect(sent()).toHaveLength(1)
})

test('brings back a turn that was cut, with what was queued, and goes on', async () => {
  const first = await testAgent({ mode: 'ask' })
  first.model.replies(command('touch never'))
  await first.type('Go')
  await first.until(() => first.last().approval)
  await first.type('And then this')
  // A second start on the same folder sees what a crash would leave.
  const { model, transcript, chats, chatId, idle, last, sent } = await testAgent({ home: first.home })
  expect(transcript.entries().slice(2)).toMatchObject([
    { status: 'stopped' },
    { kind: 'user', text: { text: 'And then this' } },
    { notice: 'interrupted' },
  ])
  expect(transcript.entries()[2].approval).toBeUndefined()

  model.replies({ text: 'Going on.' })
  await chats.start(chatId, resumeJob)
  await idle()
  expect(last().text.text).toBe('Going on.')
  expect(sent()[0].body.messages.map(({ role }) => role)).toEqual([
    'system',
    'user',
    'assistant',
    'tool',
    'user',
    'user',
  ])
})

test('shows the model what the person ran, and then refuses a write-back', async () => {
  const { model, say, workspace } = await testAgent({ env: { DEPLOY_TOKEN: random(32) } })
  await say('!echo $DEPLOY_TOKEN')
  model.replies(
    ({ messages }) => command(`echo '${/\[REDACTED\]/.exec(messages[1].content)}' > key`),
    ({ result }) => ({ text: result.error }),
  )
  expect((await say('Save it')).text.text).toContain('contains the placeholder')
  expect(existsSync(join(workspace, 'key'))).toBe(false)
})

test('gives the model AGENTS.md, masked, unless it leads out of the workspace', async () => {
  const secret = random(32)
  const { model, say, sent, workspace } = await testAgent({ env: { DEPLOY_TOKEN: secret } })
  model.replies({ text: 'Yes.' }, { text: 'Yes.' })
  writeFileSync(join(workspace, 'AGENTS.md'), `\uFEFFUse tabs. ${secret}\r\n`)
  await say('Hello')
  expect(sent()[0].body.messages[0].content).toContain('says:\n\nUse tabs. [REDACTED]')

  const outside = join(tempFolder(), 'diary')
  writeFileSync(outside, 'Dear diary')
  rmSync(join(workspace, 'AGENTS.md'))
  symlinkSync(outside, join(workspace, 'AGENTS.md'))
  await say('Hello')
  expect(sent()[1].text).not.toContain('Dear diary')
})

test('keeps a chat going in memory while the disk is full, and saves it afterwards', async () => {
  const { model, say, kernel, transcript } = await testAgent()
  const long = 'word '.repeat(50_000)
  kernel.db.pragma(`max_page_count = ${kernel.db.pragma('page_count', { simple: true })}`)
  model.replies({ text: 'Still here.' }, { text: 'Saved.' })
  expect((await say(long)).text.text).toBe('Still here.')
  expect(transcript.entries().filter(({ notice }) => notice)).toMatchObject([
    { text: expect.stringContaining('disk is full') },
  ])

  kernel.db.pragma('max_page_count = 1000000')
  await say('Now?')
  expect(kernel.db.prepare('SELECT count(*) FROM entries').pluck().get()).toBe(transcript.entries().length)
})

test.each([
  ['!', 'Type a command'],
  ['/nothing', 'no tool of that name'],
  ['/run_command {"command": ', 'not valid JSON'],
])('refuses %s before it is sent', async (text, expected) => {
  const { kernel } = await testAgent()
  expect(() => composerJob(text, kernel.tools)).toThrow(expected)
})

test('takes a message that starts with a path as a message, and plain words as an argument', async () => {
  const { model, say } = await testAgent()
  model.replies({ text: 'So it is.' })
  expect((await say('/etc/hosts is empty')).text.text).toBe('So it is.')
  expect(await say('/generate_secret for the database')).toMatchObject({
    args: { label: 'for the database' },
    status: 'done',
  })
})

test('takes a blank that does not fit an optional argument for none', async () => {
  const { model, say } = await testAgent()
  const blanks = { cwd: null, shell: '', secret_output: null, unsandboxed: '' }
  model.replies(
    { tool: 'run_command', args: { command: 'printf hi', ...blanks } },
    ({ result }) => ({ text: result.result.output }),
    { tool: 'run_command', args: { command: null } },
    ({ result }) => ({ text: result.error }),
  )
  expect((await say('Go')).text.text).toBe('hi')
  expect((await say('Go')).text.text).toContain('$.command must be string')
})

test('refuses a handle that is written as text', async () => {
  const { model, say, workspace } = await testAgent()
  model.replies(
    { tool: 'generate_secret', args: {} },
    ({ result }) => ({ tool: 'write_file', args: { path: 'config', content: `pw ${result.secrets[0].handle}` } }),
    ({ result }) => ({ text: result.error }),
  )
  expect((await say('Go')).text.text).toContain('only a name')
  expect(existsSync(join(workspace, 'config'))).toBe(false)
})

test('tells the model where the output of a command that a crash cut is', async () => {
  const first = await testAgent()
  first.model.replies(command('sleep 300'))
  await first.type('Go')
  const outputId = await first.until(() => first.last().display?.outputId)
  const { model, chats, chatId, idle, sent } = await testAgent({ home: first.home })
  model.replies({ text: 'Going on.' })
  await chats.start(chatId, resumeJob)
  await idle()
  expect(sent()[0].text).toContain(outputId)
})
