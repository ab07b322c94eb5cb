import { expect, test, vi } from 'vitest'
import { EntryStore } from '../../src-main/store/entries.ts'
import { testAgent } from '../support/agent.ts'

const TOO_LONG = { status: 400, error: "This model's maximum context length is 8192 tokens." }

test('summarizes before the context fills, and old outputs stay readable', async () => {
  const { model, say, sent, transcript } = await testAgent()
  const { result } = await say('!echo early-line')
  model.replies(
    { text: 'A long answer about turnips.', usage: { prompt_tokens: 120_000, completion_tokens: 10 } },
    { text: 'They spoke of vegetables.' },
    { tool: 'read_output', args: { output_id: result.output_id } },
    ({ result }) => ({ text: result.result.text }),
  )
  await say('Tell me')
  expect((await say('What did it print?')).text.text).toContain('early-line')

  const [, summarizing, after] = sent()
  expect(summarizing.text).toContain('turnips')
  expect(after.text).not.toContain('turnips')
  expect(after.body.messages[1].content).toMatch(new RegExp(`vegetables.*${result.output_id}`, 's'))
  expect(after.body.messages.at(-1).content).toBe('What did it print?')
  expect(JSON.stringify(transcript.entries())).toContain('turnips')
})

test('summarizes when the provider says that it is too long, from less and less of the chat', async () => {
  const { model, say, sent } = await testAgent()
  model.replies({ text: 'Noted.' }, TOO_LONG, TOO_LONG, { text: 'A summary.' }, { text: 'It fits.' })
  await say('word '.repeat(4000))
  expect((await say('And now?')).text.text).toBe('It fits.')
  expect(sent()[3].text.length).toBeLessThan(sent()[2].text.length * 0.6)
})

test('gives up on a message that is too long by itself', async () => {
  const { model, say } = await testAgent()
  model.replies(TOO_LONG, { text: 'A summary.' }, TOO_LONG)
  expect(await say('Everything')).toMatchObject({ notice: 'error', text: expect.stringContaining('context length') })
})

test('reads the entries that a summary stands for once, and never again', async () => {
  const { model, say } = await testAgent()
  const { id } = await say('!echo early')
  model.replies({ text: 'Long.', usage: { prompt_tokens: 120_000, completion_tokens: 10 } })
  await say('Tell me')

  const range = vi.spyOn(EntryStore.prototype, 'range')
  model.replies({ text: 'A summary.' }, { tool: 'list_files' }, { text: 'Done.' })
  await say('Go on')
  // The second is this test's own look at the last entry.
  expect(range.mock.results.filter(({ value }) => value[0]?.id === id)).toHaveLength(2)
  range.mockRestore()
})
