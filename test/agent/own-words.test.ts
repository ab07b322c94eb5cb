import { expect, test } from 'vitest'
import { testAgent } from '../support/agent.ts'

test.each(['secret', 'output', 'command', 'RED', 'out_', 'shell', 'handle'])(
  "a password of %j is masked in text, and garbles none of Sotto's names, ids and placeholders",
  async (password) => {
    const { model, say, sent, kernel } = await testAgent({ env: { DB_PASSWORD: password } })
    const results = []
    const noting = (reply) => (request) => results.push(request.result) && reply(request.result)
    model.replies(
      { tool: 'run_command', args: { command: 'echo "pw $DB_PASSWORD"', shell: 'new' } },
      noting(({ result }) => ({ tool: 'read_output', args: { output_id: result.output_id } })),
      noting(() => ({ tool: 'generate_secret', args: { label: 'Key' } })),
      noting(() => ({ text: 'Done.' })),
    )
    await say('Go')

    expect(results).toMatchObject([
      { result: { output: 'pw [REDACTED]\n', shell: 'shell-1' } },
      { result: { text: 'pw [REDACTED]\n' } },
      { result: { secret: '[secret]' }, secrets: [{ path: '/secret' }] },
    ])
    const { tools, messages } = sent().at(-1).body
    expect(tools.map((tool) => tool.function.name)).toEqual(kernel.tools.list().map(({ name }) => name))
    expect(tools[0].function.parameters).toEqual(kernel.tools.get('run_command').schema)
    expect(messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.function.name))).toEqual([
      'run_command',
      'read_output',
      'generate_secret',
    ])
  },
)

test("a match that reaches out of a placeholder, or a field that is not Sotto's, is still masked", async () => {
  const { kernel } = await testAgent({ env: { A_PASSWORD: 'x[secret]', B_PASSWORD: 'RED' } })
  expect(kernel.masker.text('é RED [REDACTED] x[secret] RED')).toMatchObject({
    text: 'é [REDACTED] [REDACTED] [REDACTED] [REDACTED]',
    marks: [{ at: 2 }, { at: 24 }, { at: 35 }],
  })
  expect(kernel.masker.name('RED').text).toBe('[REDACTED]')
})
