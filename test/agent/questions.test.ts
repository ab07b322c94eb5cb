import { expect, onTestFinished, test, vi } from 'vitest'
import { toMarkdown } from '../../src-main/agent/markdown.ts'
import { QUESTION_TIMEOUT_MS, quoteAnswer } from '../../src-main/agent/questions.ts'
import { testAgent } from '../support/agent.ts'
import { random } from '../support/fakes.ts'

async function asking(sensitive) {
  const agent = await testAgent()
  agent.model.replies({ tool: 'ask_user', args: { question: 'Which one?', sensitive } }, { text: 'Thanks.' })
  await agent.type('Go')
  const { id } = await agent.until(() => agent.last().question)
  return { ...agent, id, call: () => agent.transcript.entries()[2] }
}

test('the first answer wins, and can be quoted', async () => {
  const { chats, id, idle, call, sent } = await asking(false)
  chats.questions.answer(id, 'The blue one')
  expect(() => chats.questions.answer(id, 'The red one')).toThrow('no longer open')
  await idle()
  expect(quoteAnswer(call().question)).toEqual({ status: 'answered', text: 'The blue one' })
  expect(sent()[1].text).toContain('The blue one')
})

test('a sensitive answer is on no record and cannot be quoted', async () => {
  const { chats, id, idle, call, sent, events, transcript, kernel } = await asking(true)
  const answer = random(20)
  chats.questions.answer(id, answer)
  await idle()
  expect(call().question).toEqual({ id, text: 'Which one?', sensitive: true, status: 'answered' })
  expect(quoteAnswer(call().question)).toEqual({ status: 'sensitive' })
  expect(sent()[1].text).toContain('[secret]')
  expect(JSON.stringify([events, sent(), toMarkdown(transcript.entries())])).not.toContain(answer)
  expect(kernel.masker.string(answer)).toBe('[REDACTED]')
})

test('a dismissed question is named in the error', async () => {
  const { chats, id, idle, call } = await asking(false)
  chats.questions.answer(id, null)
  await idle()
  expect(call()).toMatchObject({
    question: { status: 'dismissed' },
    error: `Question ${id} (Which one?) was dismissed.`,
  })
})

test('a timeout names a sensitive question without its text', async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout')
  onTestFinished(() => timers.mockRestore())
  const { id, idle, call } = await asking(true)
  const [expire] = timers.mock.calls.find(([, delay]) => delay === QUESTION_TIMEOUT_MS)
  expire()
  await idle()
  expect(call().question.status).toBe('timed_out')
  expect(call().error).toBe(`Question ${id} ([sensitive question]) timed out with no answer.`)
})
