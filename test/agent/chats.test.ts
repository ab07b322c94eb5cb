import { expect, test } from 'vitest'
import { toMarkdown } from '../../src-main/agent/markdown.ts'
import { Masker } from '../../src-main/masking/masker.ts'
import { purge } from '../../src-main/store/database.ts'
import { testAgent } from '../support/agent.ts'
import { findLeaks, folderSurfaces } from '../support/audit.ts'
import { random } from '../support/fakes.ts'

test('finds words in messages, replies and commands, whatever is typed', async () => {
  const { model, say, chats, chatId } = await testAgent()
  model.replies({ text: 'The café opens at nine.' })
  await say('When does it open?')
  await say('!echo needle-in-command')

  expect(chats.search('CAFE ni')).toMatchObject([
    { chatId, title: 'When does it open?', snippet: 'The café opens at nine.' },
  ])
  expect(chats.search('needle-in')).toHaveLength(1)
  for (const query of ['"', 'a OR', 'text:x', '(', '*', 'NEAR(', "'; DROP TABLE chats", '\0', ' ']) {
    expect(chats.search(query)).toEqual([])
  }
})

test('deleting a chat ends its command and removes its words and outputs', async () => {
  const { type, until, last, chats, chatId, kernel } = await testAgent()
  await type('!echo unmistakable; sleep 60')
  await until(() => last()?.display.outputId)
  await chats.delete(chatId)
  expect([chats.list(), chats.search('unmistakable'), kernel.outputs.list()]).toEqual([[], [], []])
  expect(kernel.db.prepare('SELECT count(*) FROM entries').pluck().get()).toBe(0)
})

test('an unused chat is taken up again', async () => {
  const { chats, chatId, say } = await testAgent()
  expect(chats.create().id).toBe(chatId)
  await say('!true')
  expect(chats.create().id).not.toBe(chatId)
})

test('a scrub takes a value out of every part of a chat, and keeps the labels that were there', async () => {
  const [known, value] = [random(30), random(24)]
  const { model, type, decide, idle, chats, transcript, kernel, home, approvals } = await testAgent({
    mode: 'ask',
    env: { DEPLOY_TOKEN: known },
  })
  model.replies(
    { reasoning: value, text: `So, ${value}`, tool: 'run_command', args: { command: `echo ${value}` } },
    { status: 400, error: `Not ${value}` },
  )
  await type(`${value} and ${known}`)
  await decide(true, true)
  await idle()

  const masker = new Masker()
  masker.add({ value, label: { name: 'LATE', source: 'the test' } })
  expect(await chats.scrubbable.count(masker, AbortSignal.timeout(30_000))).toBe(6)
  for (const target of [chats, kernel.outputs]) await target.scrubbable.scrub(masker, () => {})
  purge(kernel.db)

  expect(transcript.entries()[0].text).toMatchObject({
    text: '[REDACTED] and [REDACTED]',
    marks: [
      { at: 0, name: 'LATE' },
      { at: 15, name: 'DEPLOY_TOKEN' },
    ],
  })
  expect(approvals.remembered).toEqual([])
  expect(findLeaks([value], folderSurfaces(home))).toEqual(['logs/app.log'])
})

test('an export fences output so that it cannot end its own block', async () => {
  const { say, transcript } = await testAgent()
  await say("!printf '\\140\\140\\140\\n# not a heading\\n'")
  expect(toMarkdown(transcript.entries())).toContain('````text\n```\n# not a heading\n````')
})
