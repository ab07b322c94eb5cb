// 10,000 commands in a row in the chat that the window shows: typed, in one shell, and from the agent in the sandbox.
import assert from 'node:assert/strict'
import { random } from '../../support/fakes.ts'
import { query, storedText } from '../driver.ts'
import { median } from '../rig.ts'

const ROUNDS = 20
const EACH_ROUND = { typed: 300, shell: 175, agent: 25 }

export async function run(rig) {
  const secret = random(32)
  const { sotto, driver, report } = await rig.launch({ env: { API_TOKEN: secret }, secrets: [secret] })
  const chatId = await driver.newChat()
  const { window } = driver.routes(chatId)
  const { shell } = (await window('run_command', { command: 'true', shell: 'new' })).result

  const oneByOne = (call) => async (commands) => {
    const entries = []
    for (const command of commands) entries.push(await call(command))
    return entries
  }
  const ways = {
    typed: oneByOne(async (command) => (await driver.say(chatId, `!${command}`))[0]),
    shell: oneByOne((command) => window('run_command', { command, shell })),
    async agent(commands) {
      const steps = commands.map((command) => ({ tool: 'run_command', args: { command }, chunkSize: 1000 }))
      return (await driver.say(chatId, driver.script(...steps))).filter(({ kind }) => kind === 'tool')
    },
  }

  const ids = []
  const times = { typed: [], shell: [], agent: [] }
  for (let round = 0; round < ROUNDS; round++) {
    for (const [way, count] of Object.entries(EACH_ROUND)) {
      const numbers = Array.from({ length: rig.scaled(count) }, (_, index) => ids.length + index)
      const start = performance.now()
      const entries = await ways[way](numbers.map((number) => `echo ${number} $API_TOKEN; (exit ${number % 3})`))
      times[way].push((performance.now() - start) / numbers.length)
      assert.deepEqual(
        entries.map(({ result, error }) => error ?? [result.output, result.exit_code]),
        numbers.map((number) => [`${number} [REDACTED]\n`, number % 3]),
      )
      ids.push(...entries.map(({ result }) => result.output_id))
    }
    await rig.sample()
  }

  report.figure('Commands', ids.length, '')
  for (const [way, each] of Object.entries(times)) {
    report.figure(`A command (${way}) in the first quarter`, median(each.slice(0, ROUNDS / 4)), 'ms')
    report.figure(`A command (${way}) in the last quarter`, median(each.slice(-ROUNDS / 4)), 'ms')
  }
  report.figure('Longest stall of the main process', await driver.longestStall(), 'ms')

  await sotto.stop()
  const saved = query(sotto, "SELECT body ->> '$.result.output_id' AS id FROM entries WHERE body ->> 'kind' = 'tool'")
  assert.deepEqual(
    saved.slice(1).map(({ id }) => id),
    ids,
  )
  for (const [number, id] of ids.entries()) assert.equal(String(storedText(sotto, id)), `${number} [REDACTED]\n`)
  await rig.start()
  await sotto.page.getByText(`${ids.length - 1} [REDACTED]`).waitFor()
}
