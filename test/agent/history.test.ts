// What goes to the model: the providers refuse a whole request for one bad part, and the chat would keep that part.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { resumeJob } from '../../src-main/agent/jobs.ts'
import { literal } from '../../src-main/masking/masked.ts'
import { testAgent } from '../support/agent.ts'
import { random } from '../support/fakes.ts'

const command = (text) => ({ tool: 'run_command', args: { command: text } })

test('going on after a reply that was cut does not end the request on that reply', async () => {
  const { model, say, chats, chatId, idle, sent } = await testAgent({ provider: 'anthropic' })
  model.replies({ text: 'One two ', finishReason: 'length' }, command('true'), { text: 'Done.' })
  await say('Count')
  await chats.start(chatId, resumeJob)
  await idle()
  const roles = sent().map(({ body }) => body.messages.map(({ role }) => role).join(' '))
  expect(roles.slice(1)).toEqual(['user assistant user', 'user assistant user assistant user'])
})

test("another provider's call ids, and tool names that a model made up, go back in a form that all accept", async () => {
  const { model, say, transcript, sent } = await testAgent({ provider: 'anthropic' })
  const none = { text: literal(''), marks: [] }
  transcript.add({ kind: 'user', text: { text: 'Go', marks: [] } })
  transcript.add({ kind: 'assistant', text: none, reasoning: none, streaming: false })
  const call = { kind: 'tool', by: 'agent', args: {}, status: 'failed', labels: [], secrets: [], display: {} }
  for (const [callId, name] of [
    ['functions.run_command:0', 'multi_tool_use.parallel'],
    ['call_5', ''],
    ['call_5', 'x'.repeat(100)],
  ]) {
    transcript.add({ ...call, callId, name })
  }
  model.replies({ text: 'Done.' })
  await say('Again')
  const [, { content: calls }, { content: results }] = sent()[0].body.messages
  for (const word of calls.flatMap(({ id, name }) => [id, name])) expect(word).toMatch(/^[\w-]{1,64}$/)
  expect(new Set(calls.map(({ id }) => id)).size).toBe(3)
  expect(results.slice(0, 3).map(({ tool_use_id }) => tool_use_id)).toEqual(calls.map(({ id }) => id))
})

test('half of a character is not sent', async () => {
  const { model, say, sent } = await testAgent({ provider: 'anthropic' })
  model.replies({ text: 'Done.' })
  await say(`${'😀😀'.slice(0, 3)} and \\ud83d`)
  expect(sent()[0].body.messages[0].content[0].text).toBe('😀\ufffd and \\ud83d')
})

test('a value that has become known since it was stored is not sent, scrubbed or not', async () => {
  const value = random(24)
  const { model, say, sent, workspace, transcript } = await testAgent()
  await say(`!echo ${value}`)
  writeFileSync(join(workspace, '.env'), `SERVICE_TOKEN=${value}\n`)
  model.replies({ text: 'Done.' })
  await say('What was that?')
  expect(sent()[0].text).not.toContain(value)
  expect(transcript.record.sawPlaceholder).toBe(true)
})

test.each([
  ['AGENTS.md', () => [], (secret) => `Deploy with ${secret}`],
  ['an error', (secret) => [{ tool: 'read_file', args: { path: secret } }]],
  ['its own earlier call', () => [command(`: ghp_${random(36)}`)]],
])('a placeholder that the model saw in %s is not written back', async (_where, earlier, notes) => {
  const secret = random(32)
  const { model, say, transcript, workspace } = await testAgent({ env: { DEPLOY_TOKEN: secret } })
  if (notes) writeFileSync(join(workspace, 'AGENTS.md'), notes(secret))
  model.replies(...earlier(secret), command('echo [REDACTED] > key'), { text: 'Done.' })
  await say('Go')
  expect(transcript.entries().at(-2).error).toContain('was refused because it contains the placeholder')
})

test("one tool's odd schema does not get every request refused", async () => {
  const { model, say, sent, kernel } = await testAgent({ provider: 'anthropic' })
  const properties = { 'DateSent<': { type: 'string' }, tags: { type: 'array' } }
  const schema = { properties, required: ['DateSent<', 'tags'], additionalProperties: false, anyOf: [{}] }
  kernel.tools.set('mcp:odd', [{ name: 'odd', description: 'Odd.', schema, run: () => null }])
  model.replies({ text: 'Done.' })
  await say('Hello')
  expect(sent()[0].body.tools.at(-1).input_schema).toEqual({
    type: 'object',
    properties: { tags: { type: 'array', items: {} } },
    required: ['tags'],
    additionalProperties: true,
    description: expect.stringContaining('"DateSent<":{"type":"string"}'),
  })
})

test('signed reasoning is dropped once masking has changed what came before it', async () => {
  const value = random(24)
  const { model, say, sent, kernel } = await testAgent({ provider: 'anthropic' })
  const thinking = { reasoning: 'Hm.', ...command('true') }
  const learning = () => {
    kernel.known.add(value, { name: 'LATE', source: 'the test' })
    return thinking
  }
  model.replies(thinking, learning, { text: 'Done.' })
  await say(`Use ${value}`)
  expect(sent().map(({ text }) => text.includes('"signature"'))).toEqual([false, true, false])
})
