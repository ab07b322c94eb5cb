// Eight chats flood at once, through pipes and terminals, in and out of the sandbox. The last flood is then scrubbed.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { percentile } from '../../bench/report.ts'
import { HEX, random } from '../../support/fakes.ts'
import { storedText } from '../driver.ts'
import { eventually } from '../rig.ts'

const CHATS = 8
const ROUNDS = 6
const LINES = 200_000

export async function run(rig) {
  const [secret, token, late] = [random(32), `ghp_${random(36)}`, random(32)]
  const { sotto, driver, report } = await rig.launch({ env: { API_TOKEN: secret }, secrets: [secret, token] })
  const noise = random(1_000_000, HEX)
  const lines = Array.from({ length: rig.scaled(LINES) }, (_, line) => {
    const word = line % 997 === 0 ? [secret, token, late][line % 3] : 'ok'
    return `${line} compiled src/módulo/${noise.substr((line * 41) % 999_000, 40)}.ts ${word} in ${line % 89} ms\n`
  })
  const log = lines.join('')
  writeFileSync(join(sotto.workspace, 'log'), log)
  const masked = log.replaceAll(secret, '[REDACTED]').replaceAll(token, '[REDACTED]')
  const expected = (chat, text = masked) => Buffer.from(`chat ${chat}\n${text}`)

  const chats = []
  while (chats.length < CHATS) chats.push(await driver.newChat())
  async function flood(chatId, chat) {
    const call = driver.routes(chatId)[chat % 2 ? 'agent' : 'window']
    const shell = chat >= 6 ? 'new' : undefined
    const { result, error } = await call('run_command', { command: `echo chat ${chat}; cat log`, shell })
    assert.equal(result?.complete, true, error)
    if (shell) await sotto.call('commands.closeShell', { chatId, id: result.shell })
    return result.output_id
  }

  const [speeds, answers] = [[], []]
  let ids = []
  for (let round = 0; round < ROUNDS; round++) {
    for (const id of ids) await sotto.call('outputs.delete', { id })
    const start = performance.now()
    ids = await timingAnswers(sotto, answers, Promise.all(chats.map(flood)))
    speeds.push((CHATS * expected(0).length) / 1000 / (performance.now() - start))
    for (const [chat, id] of ids.entries()) assert(storedText(sotto, id).equals(expected(chat)), `chat ${chat}'s text`)
    await rig.noLeak()
    await rig.sample()
  }
  report.figure('Printed', (ROUNDS * CHATS * expected(0).length) / 2 ** 20, 'MiB')
  report.figure('All chats together', percentile(speeds, 0.5), 'MB/s')
  report.figure('An answer to the window meanwhile, 99th percentile', percentile(answers, 0.99), 'ms')
  report.figure('Longest stall of the main process', await driver.longestStall(), 'ms')

  await scrubWhileWorking(rig, chats[0], late)
  const scrubbed = masked.replaceAll(late, '[REDACTED]')
  for (const [chat, id] of ids.entries())
    assert(storedText(sotto, id).equals(expected(chat, scrubbed)), 'scrubbed text')
}

async function timingAnswers(sotto, times, work) {
  let working = true
  const done = work.finally(() => {
    working = false
  })
  const asking = async () => {
    while (working) times.push(await sotto.page.evaluate(timeAnswer))
  }
  return (await Promise.all([done, asking()]))[0]
}

/** Runs in the page. */
async function timeAnswer() {
  await new Promise((resolve) => setTimeout(resolve, 50))
  const start = performance.now()
  await window.sotto.call('commands.list')
  return performance.now() - start
}

async function scrubWhileWorking({ sotto, driver, report }, chatId, value) {
  const state = async () => (await sotto.call('scrub.list'))[0]
  await sotto.call('known.add', { name: 'LATE', value, vault: false })
  await eventually(async () => assert.equal((await state()).state, 'counted'))
  await sotto.call('scrub.start', { id: (await state()).id })
  await driver.longestStall()
  while ((await state()).state === 'running') {
    const [{ result }] = await driver.say(chatId, '!sleep 0.05; echo meanwhile')
    assert.equal(String(storedText(sotto, result.output_id)), 'meanwhile\n')
  }
  report.figure('Longest stall during a scrub', await driver.longestStall(), 'ms')
  assert.equal((await state()).state, 'done')
  await sotto.forgetShown()
  sotto.plant(value)
}
