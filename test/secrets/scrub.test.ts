import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { Scrubber } from '../../src-main/secrets/scrub.ts'
import { logFiles } from '../../src-main/secrets/scrub-logs.ts'
import { EntryStore } from '../../src-main/store/entries.ts'
import { openCore } from '../../src-main/tools/core.ts'
import { commandLineOutputs } from '../../src-main/tools/scrub-cli.ts'
import { testAgent } from '../support/agent.ts'
import { findLeaks, folderSurfaces } from '../support/audit.ts'
import { random } from '../support/fakes.ts'
import { testKeyring } from '../support/kernel.ts'
import { openSecrets } from './parts.ts'

/** `first` goes before the real targets. */
function openScrubber(options, ...first) {
  const run = openSecrets(options)
  const logs = logFiles(join(run.home, 'logs'))
  const targets = [run.history.scrubbable, ...first, run.outputs.scrubbable, commandLineOutputs(run), logs]
  return { ...run, scrubber: new Scrubber({ ...run, targets }) }
}

async function print({ outputs }, text) {
  const capture = outputs.open({ chatId: 'chat', command: 'cat notes' })
  capture.write('stdout', Buffer.from(text))
  await capture.end({ exitCode: 0 })
}

/** Leaves a value, unknown so far, in five places. */
async function leak(run) {
  const value = random(28)
  await print(run, `plain ${value}\nencoded ${Buffer.from(value).toString('hex')}\n`)
  run.history.record({ name: 'KEY', action: 'used', destination: `curl -u me -d ${value}` })
  run.log.info(`saw ${value}`)
  const cli = openCore({ home: run.home, database: 'cli', env: {} })
  await print(cli, `also ${value}\n`)
  cli.close()
  return value
}

async function counted({ scrubber }, value) {
  await scrubber.count(new SecretValue(value, 'LEAKED'))
  return scrubber.list().at(-1)
}

const leaks = ({ home }, value) => findLeaks([value], folderSurfaces(home))
const target = (scrub) => ({ count: async () => 0, scrub })

test('it counts, waits for the answer, and then leaves the value in no file', async () => {
  const run = openScrubber()
  const value = await leak(run)
  const job = await counted(run, value)
  expect(job).toMatchObject({ name: 'LEAKED', state: 'counted', matches: 5 })
  expect(leaks(run, value)).toEqual(expect.arrayContaining(['app.db, decoded', 'cli.db, decoded', 'logs/app.log']))
  await run.scrubber.start(job.id)
  expect(run.scrubber.list()).toMatchObject([{ state: 'done' }])
  expect(leaks(run, value)).toEqual([])
  expect(run.history.recent()[0].destination).toBe('curl -u me -d [REDACTED]')
})

test('a count that is dismissed changes nothing', async () => {
  const run = openScrubber()
  const value = await leak(run)
  const { id } = await counted(run, value)
  run.scrubber.dismiss(id)
  await run.scrubber.start(id)
  expect(run.scrubber.list()).toEqual([])
  expect((await counted(run, value)).matches).toBe(5)
})

test('the copies that SQLite leaves when it moves rows between pages go too', async () => {
  const run = openScrubber()
  const value = random(28)
  const grow = run.db.prepare('UPDATE secret_history SET destination = destination || ? WHERE id = ?')
  const text = (seed) => `${'.'.repeat((seed * 97) % 400)} ${value} ${'.'.repeat((seed * 61) % 300)}`
  for (let id = 1; id <= 1500; id++) {
    run.history.record({ name: 'KEY', action: 'used', destination: text(id) })
    grow.run(text(id * 7), id - (id % 5))
  }
  await run.scrubber.start((await counted(run, value)).id)
  expect(leaks(run, value)).toEqual([])
})

test('a search index of many pages keeps no term of the value', async () => {
  const { kernel, keyring, chats, chatId, home } = await testAgent()
  const entries = new EntryStore(kernel.db)
  const parts = [random(20), random(20)]
  for (let index = 0; index < 1500; index++) {
    const text = `${random(12)} ${parts.join('-')} and ${random(12)} ${parts.join('-')}`
    entries.save({ id: entries.nextId(), chatId, at: 0, kind: 'user', text: { text, marks: [] } })
  }
  const scrubber = new Scrubber({ ...kernel, keyring, targets: [chats.scrubbable] })
  const job = await counted({ scrubber }, parts.join('-'))
  expect(job.matches).toBe(3000)
  await scrubber.start(job.id)
  expect(findLeaks(parts, folderSurfaces(home))).toEqual([])
})

test('progress rises through the targets', async () => {
  const shares = []
  const run = openScrubber(
    {},
    target(async (_masker, progress) => {
      for (const share of [0, 0.5, 1]) {
        progress(share)
        shares.push(run.scrubber.list()[0].share)
      }
    }),
  )
  await run.scrubber.start((await counted(run, random(28))).id)
  expect(shares).toEqual([0.16, 0.25, 0.33])
})

test('a failure is shown, and another try finishes', async () => {
  let full = true
  const run = openScrubber(
    {},
    target(async () => {
      if (full) throw new Error('The disk is full.')
    }),
  )
  const value = await leak(run)
  const { id } = await counted(run, value)
  await run.scrubber.start(id)
  expect(run.scrubber.list()).toMatchObject([{ state: 'failed', error: expect.stringContaining('The disk is full.') }])
  full = false
  await run.scrubber.start(id)
  expect(leaks(run, value)).toEqual([])
})

test('two scrubs at once both hold', async () => {
  const run = openScrubber()
  const values = [random(28), random(28)]
  await print(run, `${values.join(' and ')}\n`)
  const jobs = [await counted(run, values[0]), await counted(run, values[1])]
  await Promise.all(jobs.map(({ id }) => run.scrubber.start(id)))
  expect(values.flatMap((value) => leaks(run, value))).toEqual([])
})

describe.each([
  ['with a keyring', true],
  ['without one', false],
])('cut short %s', (_how, lasting) => {
  async function cutShort(makeValue) {
    const reached = Promise.withResolvers()
    const hang = () => new Promise(() => reached.resolve())
    const run = openScrubber({ keyring: testKeyring(lasting) }, target(hang))
    const value = await makeValue(run)
    void run.scrubber.start((await counted(run, value)).id)
    await reached.promise
    run.close()
    return { home: run.home, keyring: run.keyring, value }
  }

  test('it is finished at the next start', async () => {
    const { home, keyring, value } = await cutShort(leak)
    const run = openScrubber({ home, keyring })
    expect(leaks(run, value)).not.toEqual([])
    await run.scrubber.resume()
    expect(run.scrubber.list()).toMatchObject([{ name: 'LEAKED', state: 'done' }])
    expect(leaks(run, value)).toEqual([])
    expect(existsSync(join(home, 'scrub.key'))).toBe(false)
  })

  test('its note does not hold the value in the clear', async () => {
    const run = await cutShort(() => random(28))
    expect(existsSync(join(run.home, 'scrub.key'))).toBe(!lasting)
    expect(leaks(run, run.value)).toEqual([])
  })
})
