// 100 SIGKILLs at seeded moments: most while three chats and a scrub are at work, and some while the app starts.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { electronPath, windowFlags } from '../../../scripts/runtime.mjs'
import { random } from '../../support/fakes.ts'
import { query, storedText } from '../driver.ts'
import { eventually } from '../rig.ts'

const KILLS = 100
const DURING_START = 0.3
const LATEST_MS = 1000
const COUNTING = 'for ((i = 0; ; i += 200)); do seq -f "%.0f $API_TOKEN" $i $((i + 199)); sleep 0.02; done'

export async function run(rig) {
  const secret = random(32)
  const { sotto, driver, report } = await rig.launch({ env: { API_TOKEN: secret }, secrets: [secret] })
  const chats = [await driver.newChat(), await driver.newChat(), await driver.newChat()]
  /** What the app has confirmed to the window, and so may not lose. */
  const promised = { commands: [], bytes: new Map(), scrubbed: [] }

  for (let kill = 0; kill < rig.scaled(KILLS); kill++) {
    const [duringStart, moment, scrubs] = [rig.random() < DURING_START, rig.random() * LATEST_MS, rig.random() < 0.2]
    if (!sotto.running && duringStart) await killDuringStart(rig, moment)
    else {
      if (!sotto.running) await restart(rig)
      await killAtWork(rig, { chats, promised, moment, scrubs })
    }
    await rig.noProcessLeft()
  }

  await restart(rig)
  await scrubsEnded(sotto)
  await sotto.forgetShown()
  for (const value of promised.scrubbed) sotto.plant(value)
  const said = "SELECT coalesce('!' || (body ->> '$.args.command'), body ->> '$.text.text') AS text FROM entries"
  const kept = new Set(query(sotto, said).map(({ text }) => text))
  const lost = promised.commands.filter((text) => !kept.has(text))
  assert.deepEqual(lost, [], 'messages that were lost')
  const counts = query(sotto, 'SELECT id, total_bytes, status FROM outputs WHERE id NOT NULL AND command = ?', COUNTING)
  for (const output of counts) checkCounting(output, String(storedText(sotto, output.id)))
  for (const [id, bytes] of promised.bytes) assert(storedText(sotto, id).length >= bytes, 'an output lost its end')

  report.figure('Kills', rig.scaled(KILLS), '')
  report.figure('Accepted messages, all kept', promised.commands.length, '')
  report.figure('Outputs cut short, each an exact start of what was printed', counts.length, '')
  report.figure('Confirmed scrubs, all finished', promised.scrubbed.length, '')
}

async function restart(rig) {
  await rig.start()
  const states = (await rig.sotto.call('chats.list')).map(({ state }) => state)
  assert.deepEqual([...new Set(states)], ['idle'])
  const open = "SELECT id FROM entries WHERE body ->> 'status' = 'running' OR body ->> 'streaming'"
  assert.deepEqual(query(rig.sotto, `${open} UNION SELECT id FROM outputs WHERE status = 'running'`), [])
}

async function killDuringStart({ sotto, family }, moment) {
  const root = join(import.meta.dirname, '../../..')
  const app = spawn(electronPath(), [root, ...windowFlags], { env: sotto.env, cwd: sotto.workspace, stdio: 'ignore' })
  const exited = once(app, 'exit')
  family.adopt(app.pid)
  await sleep(moment)
  family.pids()
  app.kill('SIGKILL')
  await exited
}

async function killAtWork({ sotto, driver, family }, { chats, promised, moment, scrubs }) {
  const [typist, agent, shell] = chats
  if (scrubs) promised.scrubbed.push(await startScrub(sotto, driver, typist))
  const steps = [
    { tool: 'run_command', args: { command: COUNTING, background: true } },
    { text: 'A long answer. '.repeat(200), latency: 10 },
  ]
  const work = async () => {
    await sotto.call('chats.send', { chatId: agent, text: driver.script(...steps) })
    await sotto.call('chats.runTool', { chatId: shell, name: 'run_command', args: { command: COUNTING, shell: 'new' } })
    await sotto.call('chats.send', { chatId: typist, text: '!setsid sleep 600 >/dev/null 2>&1 &' })
    for (;;) {
      const text = `!echo ${promised.commands.length} $API_TOKEN`
      await sotto.call('chats.send', { chatId: typist, text })
      promised.commands.push(text)
      const { outputs } = await sotto.call('outputs.list', { skip: 0, limit: 50 })
      for (const { id, command, totalBytes } of outputs) if (command === COUNTING) promised.bytes.set(id, totalBytes)
    }
  }
  const working = assert.rejects(work(), /closed|crashed/)
  await sleep(moment)
  family.pids()
  const exited = once(sotto.process, 'exit')
  sotto.process.kill('SIGKILL')
  await Promise.all([exited, working])
}

async function startScrub(sotto, driver, chatId) {
  const value = random(32)
  await driver.say(chatId, `!echo ${value}`)
  await sotto.call('known.add', { name: 'LATE', value, vault: false })
  await eventually(async () => {
    const { id } = (await sotto.call('scrub.list')).find(({ state }) => state === 'counted')
    await sotto.call('scrub.start', { id })
  })
  return value
}

function scrubsEnded(sotto) {
  const unfinished = async () => (await sotto.call('scrub.list')).filter(({ state }) => state !== 'done')
  return eventually(async () => assert.deepEqual(await unfinished(), []))
}

function checkCounting({ total_bytes, status }, text) {
  const whole = text.split('\n').map((_, line) => `${line} [REDACTED]\n`)
  assert(whole.join('').startsWith(text), `an output is not what was printed, and ends in ${text.slice(-60)}`)
  assert.deepEqual([total_bytes, status], [text.length, 'interrupted'])
}
