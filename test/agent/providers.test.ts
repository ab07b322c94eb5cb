import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { resumeJob } from '../../src-main/agent/jobs.ts'
import { PROVIDER_ENV, testAgent } from '../support/agent.ts'
import { random } from '../support/fakes.ts'
import { startModel } from '../support/model.ts'

async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

describe.each(Object.keys(PROVIDER_ENV))('%s', (provider) => {
  test('streams reasoning and text, calls a tool and counts tokens', async () => {
    const { model, say, transcript, sent, key, events } = await testAgent({ provider })
    const usage = { prompt_tokens: 70, completion_tokens: 9, input_tokens: 70, output_tokens: 9 }
    Object.assign(usage, { promptTokenCount: 70, candidatesTokenCount: 9 })
    model.replies(
      { tool: 'run_command', args: { command: 'echo $((6 * 7))' }, usage },
      { reasoning: 'Six sevens.', text: 'The answer is forty-two.', chunkSize: 4, usage },
    )
    const reply = await say('Multiply')

    expect(reply).toMatchObject({ text: { text: 'The answer is forty-two.' }, reasoning: { text: 'Six sevens.' } })
    expect(events.filter(({ name }) => name === 'chats.delta').length).toBeGreaterThan(3)
    expect(transcript.record.usage).toMatchObject({ input: 140, output: 18 })
    expect(sent()[1].text).toContain('42')
    expect(JSON.stringify(sent()[1].headers)).toContain(key)
    expect(sent()[1].path + sent()[1].text).not.toContain(key)
  })

  test('names a wrong key without quoting it, and the message can be sent again', async () => {
    const { model, say, chats, chatId, idle, last, sent, key } = await testAgent({ provider })
    model.replies({ status: 401, error: `Incorrect API key provided: ${key}` }, { text: 'Hello.' })
    const notice = await say('Hello there')
    expect(notice).toMatchObject({ notice: 'error', text: expect.stringContaining('refused the API key (401)') })
    expect(notice.text).not.toContain(key)

    await chats.start(chatId, resumeJob)
    await idle()
    expect(last().text.text).toBe('Hello.')
    expect(sent().map(({ text }) => text.split('Hello there').length)).toEqual([2, 2])
  })

  test('waits as long as Retry-After asks', async () => {
    const { model, say } = await testAgent({ provider })
    const times = []
    const at = (reply) => () => times.push(Date.now()) && reply
    model.replies(at({ status: 429, retryAfter: 3 }), at({ text: 'Now.' }))
    expect((await say('Hello')).text.text).toBe('Now.')
    // More than the two seconds that it would wait unasked.
    expect(times[1] - times[0]).toBeGreaterThan(2900)
  })

  test('retries after a server error', async () => {
    const { model, say } = await testAgent({ provider })
    model.replies({ status: 500 }, { text: 'Back.' })
    expect((await say('Hello')).text.text).toBe('Back.')
  })

  test('keeps what arrived of a stream that is cut, and runs none of its calls', async () => {
    const { model, say, transcript, workspace } = await testAgent({ provider })
    const text = 'One two three four five six seven eight nine ten eleven twelve.'
    model.replies({ text, tool: 'run_command', args: { command: 'touch ran' }, chunkSize: 4, latency: 10, cutAfter: 9 })
    expect(await say('Count')).toMatchObject({ notice: 'error', text: expect.stringContaining('did not finish') })
    expect(transcript.entries()[1]).toMatchObject({ streaming: false, text: { text: expect.stringMatching(/^One /) } })
    expect(existsSync(join(workspace, 'ran'))).toBe(false)
  })

  test('takes a stream that ends in good order but too early as cut', async () => {
    const url = await serve((_request, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(),
    )
    const { say } = await testAgent({ provider, env: PROVIDER_ENV[provider](url, random(30)) })
    expect(await say('Hello')).toMatchObject({ notice: 'error', text: expect.stringContaining('did not finish') })
  })
})

test('asks each provider to cache the prompt, and OpenAI not to keep it', async () => {
  const bodyFor = async (provider) => {
    const { model, say, sent } = await testAgent({ provider })
    model.replies({ text: 'Hi.' })
    await say('Hello')
    return sent()[0].body
  }
  expect(await bodyFor('anthropic')).toMatchObject({ cache_control: { type: 'ephemeral' } })
  expect(await bodyFor('openai')).toMatchObject({ store: false, prompt_cache_key: expect.any(String) })
})

test('gives signed reasoning back within its turn only, and never stores the signature', async () => {
  const { model, say, sent, kernel } = await testAgent({ provider: 'anthropic' })
  model.replies({ reasoning: 'Look first.', tool: 'list_files' }, { text: 'Empty.' }, { text: 'Yes.' })
  await say('What is here?')
  await say('Sure?')
  const [thought] = sent()[1].body.messages[1].content
  expect(thought).toMatchObject({ type: 'thinking', thinking: 'Look first.', signature: expect.stringMatching(/./) })
  expect(sent()[2].text).not.toContain('Look first.')
  expect(kernel.db.prepare('SELECT body FROM entries').pluck().all().join()).not.toContain(thought.signature)
})

test('gives up on a server that keeps failing, or asks for a long wait', async () => {
  const { model, say, sent } = await testAgent()
  model.replies(...Array(3).fill({ status: 429, retryAfter: 0 }), { status: 429, retryAfter: 600 })
  expect((await say('Hello')).text).toContain('is limiting requests (429)')
  expect((await say('Hello')).text).toContain('asks to wait 600 seconds')
  expect(sent()).toHaveLength(4)
})

test('names a server that cannot be reached', async () => {
  const gone = await startModel()
  await gone.close()
  const { providers } = await testAgent({ env: { OPENAI_BASE_URL: gone.url } })
  await expect(providers.list('compatible')).rejects.toThrow(
    /^Could not reach OpenAI-compatible server at 127\.0\.0\.1/,
  )
})

test('a server without a list of models is not said to lack the model', async () => {
  const url = await serve((_request, response) => response.writeHead(404).end())
  const { providers } = await testAgent({ env: { OPENAI_BASE_URL: url } })
  await expect(providers.list('compatible')).rejects.toThrow("type the model's name")
})

test('does not follow a redirect with the key', async () => {
  const reached = []
  const elsewhere = await serve((request, response) => reached.push(request.url) && response.end())
  const url = await serve((_request, response) => response.writeHead(307, { location: elsewhere }).end())
  const { say } = await testAgent({ provider: 'anthropic', env: { ANTHROPIC_BASE_URL: url } })
  expect((await say('Hello')).text).toContain('(307)')
  expect(reached).toEqual([])
})

test.each([
  ['anthropic', 'after_id', (id, more) => ({ data: [{ id, max_input_tokens: 9 }], has_more: more, last_id: id })],
  [
    'gemini',
    'pageToken',
    (id, more) => ({
      models: [
        { name: `models/${id}`, inputTokenLimit: 9, supportedGenerationMethods: ['generateContent'] },
        { name: 'models/embedder', supportedGenerationMethods: ['embedContent'] },
      ],
      nextPageToken: more ? id : undefined,
    }),
  ],
])('lists every page of the models of %s', async (provider, cursor, page) => {
  const url = await serve((request, response) => {
    const second = request.url.includes(`${cursor}=first`)
    response.end(JSON.stringify(page(second ? 'second' : 'first', !second)))
  })
  const { providers } = await testAgent({ provider, env: PROVIDER_ENV[provider](url, random(30)) })
  expect(await providers.list(provider)).toEqual([
    { id: 'first', context: 9 },
    { id: 'second', context: 9 },
  ])
})

test.each([
  ['llama3:8b', { provider: 'compatible', id: 'llama3:8b' }],
  ['openai/gpt-oss-20b', { provider: 'compatible', id: 'openai/gpt-oss-20b' }],
  ['gpt-4o', { provider: 'compatible', id: 'gpt-4o' }],
  ['claude-opus-5', { provider: 'anthropic', id: 'claude-opus-5' }],
  ['compatible:claude-opus-5', { provider: 'compatible', id: 'claude-opus-5' }],
])('reads SOTTO_MODEL=%s', async (name, expected) => {
  const { providers } = await testAgent({ env: { SOTTO_MODEL: name, ANTHROPIC_API_KEY: random(30) } })
  expect(providers.defaultModel).toEqual(expected)
})

test("sends the environment's key only to the environment's server", async () => {
  const { connections, key } = await testAgent()
  expect(connections.connect('compatible').apiKey).toBe(key)
  expect(() => connections.connect('openai')).toThrow('There is no key for OpenAI')
  connections.setCompatibleUrl('http://127.0.0.1:11434')
  expect(connections.connect('compatible')).toMatchObject({ baseURL: 'http://127.0.0.1:11434/v1', apiKey: undefined })
  expect(() => connections.setCompatibleUrl(`http://me:${random(9)}@127.0.0.1/v1`)).toThrow('no credential')
})

test('keeps a typed key encrypted, masks it, and leaves it stored under another keyring', async () => {
  const typed = random(40)
  const first = await testAgent()
  first.connections.setKey('anthropic', typed)
  expect(first.kernel.masker.string(typed)).toBe('[REDACTED]')
  expect(JSON.stringify(first.kernel.db.prepare('SELECT * FROM settings').all())).not.toContain(typed)
  await first.close()

  const changed = await testAgent({ home: first.home })
  expect(changed.connections.describe('anthropic').key).toBe(null)
  changed.connections.setKey('gemini', random(40))
  await changed.close()

  const again = await testAgent({ home: first.home, keyring: first.keyring })
  expect(again.connections.connect('anthropic').apiKey).toBe(typed)
})
