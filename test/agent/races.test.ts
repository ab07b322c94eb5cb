// Stop, deleting, quitting and scrubbing, each at an awkward moment.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Masker } from '../../src-main/masking/masker.ts'
import { testAgent } from '../support/agent.ts'
import { random } from '../support/fakes.ts'
import { startServer } from '../support/http.ts'
import { noSandbox } from '../support/sandbox.ts'

const command = (text, more) => ({ tool: 'run_command', args: { command: text, ...more } })

test('what is sent as its chat is deleted does not run', async () => {
  const { chats, chatId } = await testAgent()
  const job = { text: 'A job', run: vi.fn() }
  await Promise.all([chats.start(chatId, job), chats.delete(chatId)])
  expect(job.run).not.toHaveBeenCalled()
})

test('what is sent as the app quits does not run, and comes back', async () => {
  const { type, chats, close, home, workspace } = await testAgent()
  await Promise.all([type('!touch ran'), chats.close()])
  await close()
  const { transcript } = await testAgent({ home, workspace })
  expect(transcript.entries()).toMatchObject([
    { kind: 'user', text: { text: '!touch ran' } },
    { notice: 'interrupted' },
  ])
  expect(existsSync(join(workspace, 'ran'))).toBe(false)
})

test('quitting waits for a chat that is being deleted', async () => {
  const { type, until, last, chats, chatId, kernel } = await testAgent()
  await type('!sleep 100')
  await until(() => last().display.outputId)
  void chats.delete(chatId)
  await chats.close()
  expect(kernel.outputs.list()).toEqual([])
})

test('Stop does not wait for a server that is slow to list its models', async () => {
  const server = await startServer(() => {})
  onTestFinished(server.close)
  const env = { OPENAI_BASE_URL: server.url, SOTTO_MODEL: '' }
  const { type, until, chats, chatId, idle, last } = await testAgent({ env })
  await type('Hello')
  await until(() => server.requests.length > 0)
  chats.turns(chatId).stop()
  await idle()
  expect(last()).toMatchObject({ notice: 'stopped' })
}, 10_000)

test('a scrub reaches an open approval and a queued message, and neither brings the value back', async () => {
  const value = random(24)
  const { model, type, until, last, chats, kernel, decide, idle, transcript, sent } = await testAgent({ mode: 'ask' })
  model.replies(command(`: ${value}`), { text: 'Done.' }, { text: 'Done.' }, { text: 'Done.' })
  await type('Go')
  await until(() => last().approval)
  await type(`Then use ${value}`)

  const masker = new Masker()
  const label = { name: 'LATE', source: 'the test' }
  masker.add({ value, label })
  kernel.known.add(value, label)
  await chats.scrubbable.scrub(masker, () => {})
  await type('And one more')
  const stored = () => JSON.stringify([transcript.record, transcript.entries()])
  expect(stored()).not.toContain(value)
  await decide(true)
  await idle()
  expect(stored() + sent().at(-1).text).not.toContain(value)
})

describe.skipIf(noSandbox)('a background command that wants the network', () => {
  async function started(...replies) {
    const agent = await testAgent({ mode: 'sandbox' })
    const fetching = `until [ -e go ]; do sleep 0.02; done; curl -s --noproxy '' ${agent.model.url}/health`
    agent.model.replies(command(fetching, { background: true }), ...replies)
    await agent.type('Go')
    const call = () => agent.transcript.entries()[2]
    await agent.until(() => call()?.status === 'done')
    async function asking() {
      writeFileSync(join(agent.workspace, 'go'), '')
      await agent.until(() => call().approval)
    }
    return { ...agent, call, asking }
  }

  test('does not keep Stop or quitting from ending a call that waits behind its question', async () => {
    const { model, idle, asking, type, until, last, chats, approvals } = await started({ text: 'Started.' })
    await idle()
    await asking()
    model.replies(command('true', { unsandboxed: 'A test.' }))
    const required = vi.spyOn(approvals, 'require')
    await type('Next')
    await until(() => required.mock.calls.length > 0)
    await chats.close()
    expect(last().status).toBe('stopped')
  }, 20_000)

  test('takes its question back when it ends', async () => {
    const { idle, asking, kernel, chatId, call } = await started({ text: 'Started.' })
    await idle()
    await asking()
    await kernel.commands.find(chatId, call().display.outputId).stop()
    await idle()
    expect(call().approval).toBeUndefined()
  }, 20_000)

  test('can still ask after its turn was stopped', async () => {
    const { chats, chatId, idle, asking, call } = await started(command('sleep 100'))
    chats.turns(chatId).stop()
    await idle()
    await asking()
    expect(call().approval.permissions).toMatchObject([{ kind: 'network' }])
  }, 20_000)
})

test("a background command's question that a crash left in an idle chat is not shown again", async () => {
  const { transcript, say } = await testAgent()
  const { id } = await say('!true')
  transcript.update(id, () => ({ approval: { id: 'gone', permissions: [{ kind: 'network', host: 'localhost' }] } }))
  expect(transcript.page({}).entries.at(-1).approval).toBeUndefined()
})
