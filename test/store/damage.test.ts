import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { rewrite } from '../../src-main/store/rewrite.ts'
import { testAgent } from '../support/agent.ts'
import { random } from '../support/fakes.ts'

const PAGE = 4096
const MESSAGES = 300

/** A data folder with a long chat, an output of several blobs and a vault entry, in which one page is then damaged. */
async function damaged(table, damage) {
  const { kernel, transcript, say, chats, close, home, keyring } = await testAgent()
  const secret = random(32)
  kernel.vault.add('KEPT', new SecretValue(secret))
  const { outputId } = (await say('!seq 1 600000')).display
  for (let number = 0; number < MESSAGES; number++) {
    transcript.add({ kind: 'user', text: { text: `note${number} ${'words '.repeat(30)}`, marks: [] } })
  }
  const pages = kernel.db.prepare("SELECT pageno FROM dbstat WHERE name = ? AND pagetype != 'internal' AND payload > 0")
  const numbers = pages.pluck().all(table)
  await chats.close()
  await close()

  const path = join(home, 'app.db')
  const bytes = readFileSync(path)
  const start = (numbers[numbers.length >> 1] - 1) * PAGE
  damage(bytes.subarray(start, start + PAGE))
  writeFileSync(path, bytes)
  return { start: () => testAgent({ home, keyring }), secret, outputId }
}

const overwrite = (page) => page.fill(0xff)
const spoilJson = (page) => page.write('\x01\x01', page.indexOf('{"') + 1)

async function restart(start, { chats, close }) {
  await chats.close()
  await close()
  return start()
}

test.each([
  ['a page of messages', 'entries', overwrite, ({ transcript }) => transcript.entries()],
  ['the text of a message', 'entries', spoilJson, ({ transcript }) => transcript.entries()],
  ['the search index', 'entry_search_content', overwrite, ({ kernel }) => rewrite(kernel.db)],
])('after damage to %s is met, the next start keeps all else', async (_what, table, damage, meet) => {
  const { start, secret } = await damaged(table, damage)
  const first = await start()
  await expect(async () => meet(first)).rejects.toThrow('Restart Sotto')

  const second = await restart(start, first)
  const { kernel, transcript, chats } = second
  expect(kernel.setAside).toContain('app.db.corrupt-')
  expect(kernel.db.pragma('integrity_check', { simple: true })).toBe('ok')
  expect(transcript.entries().length).toBeGreaterThan(MESSAGES - 20)
  expect(chats.search(`note${MESSAGES - 1}`)).toHaveLength(1)
  expect(kernel.vault.get('KEPT').reveal()).toBe(secret)
  expect((await restart(start, second)).kernel.setAside).toBeUndefined()
})

test('an output that lost a part says so, and the rest can be read', async () => {
  const { start, outputId } = await damaged('output_blobs', overwrite)
  const first = await start()
  expect(() => [...first.kernel.outputs.lines(outputId)]).toThrow('Restart Sotto')
  const { outputs } = (await restart(start, first)).kernel
  expect(outputs.info(outputId)).toMatchObject({ complete: false, loss: 'disk' })
  expect(outputs.page(outputId, { line: 600000 }).text).toBe('600000\n')
})

test.each([
  ['chats', overwrite],
  ['chats', spoilJson],
  ['settings', overwrite],
])('damage to %s, which every start reads, does not cost a start', async (table, damage) => {
  const { start, secret } = await damaged(table, damage)
  const { kernel, say } = await start()
  expect(kernel.vault.get('KEPT').reveal()).toBe(secret)
  expect(await say('!echo well')).toMatchObject({ result: { output: 'well\n' } })
})

test('a result that is nested too deeply for SQLite is not stored, where it would pass for damage', async () => {
  const { kernel, say } = await testAgent()
  const run = () => JSON.parse('['.repeat(1000) + ']'.repeat(1000))
  kernel.tools.set('mcp:deep', [{ name: 'deep', description: 'Deep.', schema: {}, run }])
  expect(await say('/deep')).toMatchObject({ status: 'failed' })
})
