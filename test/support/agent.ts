import { expect, onTestFinished, vi } from 'vitest'
import { openAgent } from '../../src-main/agent/agent.ts'
import { composerJob } from '../../src-main/agent/jobs.ts'
import { random } from './fakes.ts'
import { testKernel } from './kernel.ts'
import { startModel } from './model.ts'

/** The variables that point each provider at a stand-in. OpenAI's own address has none, so see `redirectOpenAi`. */
export const PROVIDER_ENV = {
  compatible: (url, key) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key, SOTTO_MODEL: 'stand-in' }),
  anthropic: (url, key) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key }),
  gemini: (url, key) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key }),
  openai: (url, key) => {
    redirectOpenAi(url)
    return { OPENAI_API_KEY: key }
  },
}

function redirectOpenAi(url) {
  const { fetch } = globalThis
  const spy = vi.spyOn(globalThis, 'fetch')
  spy.mockImplementation((address, init) => fetch(String(address).replace('https://api.openai.com', url), init))
  onTestFinished(() => spy.mockRestore())
}

/** The agent on a real kernel, with one chat and a stand-in model. */
export async function testAgent({ provider = 'compatible', mode = 'never', ...options } = {}) {
  const model = await startModel()
  onTestFinished(model.close)
  const key = random(40)
  const parts = await testKernel({ ...options, env: { ...PROVIDER_ENV[provider](model.url, key), ...options.env } })
  const agent = openAgent(parts.kernel, parts.keyring)
  onTestFinished(() => agent.chats.close())
  await agent.environmentRead
  agent.approvals.mode = mode

  const chatId = agent.chats.list()[0]?.id ?? agent.chats.create(parts.workspace).id
  const transcript = agent.chats.transcript(chatId)
  const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 })
  const idle = () => until(() => transcript.chat.state === 'idle')
  const type = (text) => agent.chats.start(chatId, composerJob(text, parts.kernel.tools))
  const last = () => transcript.entries().at(-1)
  return {
    ...parts,
    ...agent,
    model,
    key,
    chatId,
    transcript,
    until,
    idle,
    type,
    last,
    /** Types into the composer and waits for the turn to end. */
    async say(text) {
      await type(text)
      await idle()
      return last()
    },
    /** Waits for an approval, and answers it. */
    async decide(allow, remember = false) {
      const approval = await until(() => last()?.approval)
      expect(transcript.chat.state).toBe('waiting')
      agent.approvals.decide(approval.id, { allow, remember })
      await until(() => last()?.approval?.id !== approval.id)
      return approval
    },
    /** The bodies of the requests for a reply. */
    sent: () => model.requests.filter(({ method }) => method === 'POST'),
  }
}
