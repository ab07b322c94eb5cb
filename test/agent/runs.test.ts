import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Runs } from '../../src-main/agent/runs/runs.ts'
import { Masker } from '../../src-main/masking/masker.ts'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { random } from '../support/fakes.ts'
import { writePreset } from '../support/http.ts'
import { testKernel, testKeyring } from '../support/kernel.ts'

const EVERY_SECOND = { kind: 'schedule', cron: '* * * * * *' }
const AFTER_TURN = { kind: 'hook', event: 'turn' }
const command = (text) => ({ tool: 'run_command', args: { command: text } })
const soon = (get) => expect.poll(get, { timeout: 20_000, interval: 10 })

async function setUp(options) {
  const setup = await testKernel(options)
  let listener
  const chats = {
    lastWorkspace: () => setup.workspace,
    onTurnEnd(given) {
      listener = given
      return () => {}
    },
  }
  function open() {
    const runs = new Runs({ ...setup.kernel, chats })
    runs.start()
    onTestFinished(() => runs.close())
    return runs
  }
  const runs = open()
  return {
    ...setup,
    runs,
    open,
    endTurn: (status = 'done') => listener({ chatId: 'chat', workspace: setup.workspace, status }),
    approve: async (task, when) => runs.setUp(task, when, (await runs.review(task, when)).fingerprint),
    /** The runs, oldest first, once `count` of them have ended. */
    async ended(count = 1) {
      const list = () => runs.list().filter(({ status }) => status !== 'running')
      await soon(() => list().length).toBeGreaterThanOrEqual(count)
      return list().reverse()
    },
  }
}

describe('in the background', () => {
  test('a run is recorded masked, and offers nothing', async () => {
    const [token, found] = [random(24), `ghp_${random(36)}`]
    const { approve, ended, kernel, workspace } = await setUp({ env: { API_TOKEN: token } })
    await approve(command(`echo ${token} ${found}; pwd`))
    expect((await ended())[0]).toMatchObject({
      status: 'succeeded',
      startedBy: 'background',
      args: { command: 'echo [REDACTED] [REDACTED]; pwd' },
      result: { output: expect.stringContaining(`[REDACTED] [REDACTED]\n${workspace}`) },
      outputId: expect.any(String),
    })
    expect(kernel.pending.untaken()).toBe(0)
  })

  test.each([
    [command('exit 3'), { result: { exit_code: 3 } }],
    [{ tool: 'read_file', args: { path: 'missing' } }, { error: expect.stringContaining('missing') }],
    [{ tool: 'ask_user', args: { question: 'Well?' } }, { error: 'A detached run has nobody to ask.' }],
    [{ ...command('true'), saveAs: 'NAME' }, { error: 'It made no secret to save.' }],
    [
      { tool: 'run_command', args: { command: 'sleep 60', background: true } },
      { error: expect.stringContaining('background') },
    ],
  ])('%j fails', async (task, record) => {
    const { approve, ended } = await setUp()
    await approve(task)
    expect((await ended())[0]).toMatchObject({ status: 'failed', ...record })
  })

  test('a run can be stopped, and is lost if the app quits or crashes', async () => {
    const { approve, runs, ended, open } = await setUp()
    for (let count = 0; count < 2; count++) await approve(command('sleep 60'))
    runs.stop(runs.list()[1].id)
    expect((await ended())[0]).toMatchObject({ status: 'failed', error: 'It was stopped.' })
    runs.clear()
    expect(runs.list()).toMatchObject([{ status: 'running' }])
    expect(open().list()).toMatchObject([{ status: 'lost' }])
    await runs.close()
    expect(runs.list()).toMatchObject([{ status: 'lost', endedAt: expect.any(Number) }])
  })
})

describe('a run that makes a secret', () => {
  const task = { tool: 'run_command', args: { command: 'touch made; echo "pin-$RANDOM-$RANDOM"', secret_output: true } }

  test('saves it, and records [secret]', async () => {
    const { approve, ended, kernel } = await setUp()
    await approve({ ...task, saveAs: 'PIN' })
    expect((await ended())[0]).toMatchObject({ status: 'succeeded', result: { secret: '[secret]' } })
    expect(kernel.vault.get('PIN').reveal()).toMatch(/^pin-\d+-\d+$/)
  })

  test('and fails keeps what it printed apart from the working secret', async () => {
    const { approve, ended, kernel } = await setUp()
    kernel.vault.set('PIN', new SecretValue('the working one'))
    await approve({ ...task, args: { command: 'echo quota exceeded; false', secret_output: true }, saveAs: 'PIN' })
    expect((await ended())[0].status).toBe('failed')
    expect(kernel.vault.get('PIN').reveal()).toBe('the working one')
    expect(kernel.vault.has('PIN (from a failed call)')).toBe(true)
  })

  test.each([
    ['with nowhere to save it', task, undefined, /vault entry/],
    ['with no keyring', { ...task, saveAs: 'PIN' }, testKeyring(false), /would not last/],
  ])('%s is warned of, and refused before it has any effect', async (_case, given, keyring, cause) => {
    const { approve, ended, runs, workspace } = await setUp({ keyring })
    expect((await runs.review(given)).warning).toMatch(cause)
    await approve(given)
    expect((await ended())[0]).toMatchObject({ status: 'failed', error: expect.stringMatching(cause) })
    expect(existsSync(join(workspace, 'made'))).toBe(false)
  })
})

describe('setting up', () => {
  const token = random(24)

  test.each([
    [{ tool: 'nothing', args: {} }, undefined, 'no tool named "nothing"'],
    [{ tool: 'run_command', args: {} }, undefined, "required property 'command'"],
    [command({ $secret: 'NOPE' }), undefined, 'no secret named "NOPE"'],
    [command('true'), { kind: 'schedule', cron: 'daily' }, 'not a cron expression'],
    [command('true'), { kind: 'schedule', cron: '0 0 30 2 *' }, 'no time in the future'],
    [command('true'), { ...AFTER_TURN, map: '{' }, 'not valid JSONata'],
    [command(`echo ${token}`), AFTER_TURN, 'holds a secret (API_TOKEN)'],
  ])('case %# is refused by its cause', async (task, when, cause) => {
    const { runs } = await setUp({ env: { API_TOKEN: token } })
    await expect(runs.review(task, when)).rejects.toThrow(cause)
  })

  test('the review shows what a preset does, and its approval covers only that', async () => {
    const { runs, home, kernel } = await setUp()
    kernel.vault.set('DEPLOY_KEY_PRODUCTION_2', new SecretValue(random(20)))
    const fixed = { command: 'true', secrets: { API_KEY: { $secret: 'DEPLOY_KEY_PRODUCTION_2' } } }
    const preset = { name: 'p', description: '', tool: 'run_command', fixed }
    writePreset(home, preset)
    const task = { tool: 'p', args: {} }
    const review = await runs.review(task)
    expect(review).toMatchObject({ tool: 'run_command', args: fixed, secrets: ['DEPLOY_KEY_PRODUCTION_2'] })
    writePreset(home, { ...preset, fixed: { command: 'false' } })
    await expect(runs.setUp(task, undefined, review.fingerprint)).rejects.toThrow('changed since it was shown')
    expect(runs.list()).toEqual([])
  })
})

describe('schedules and hooks', () => {
  test('a schedule fires, outlasts a restart, and never overlaps itself', async () => {
    const { approve, runs, open, kernel } = await setUp()
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
    onTestFinished(() => vi.useRealTimers())
    const gate = Promise.withResolvers()
    kernel.tools.set('test', [{ name: 'slow', description: '', schema: {}, run: () => gate.promise }])
    await approve({ tool: 'slow', args: {} }, EVERY_SECOND)
    await runs.close()

    const again = open()
    expect(again.triggers.list()).toMatchObject([{ state: 'active', nextAt: expect.any(Number) }])
    await vi.advanceTimersByTimeAsync(5000)
    vi.useRealTimers()
    gate.resolve('fine')
    await soon(() => again.list()).toMatchObject([{ status: 'succeeded', startedBy: 'schedule' }])
  })

  test('a hook runs when a command ends, with what its map makes of the event, and does not set itself off', async () => {
    const { approve, call, ended, workspace, kernel } = await setUp()
    const ends = vi.fn()
    kernel.commands.onEnd(ends)
    const map = `exit_code != 0 ? { 'command': 'echo ' & exit_code & ' >> seen; false' }`
    await approve({ tool: 'run_command', args: {} }, { kind: 'hook', event: 'command', map })
    for (const text of ['true', 'exit 3']) await call('run_command', { command: text })
    await ended()
    await call('run_command', { command: 'exit 4' })
    expect(await ended(2)).toMatchObject(Array(2).fill({ startedBy: 'hook' }))
    expect(readFileSync(join(workspace, 'seen'), 'utf8')).toBe('3\n4\n')
    expect(ends).toHaveBeenCalledTimes(5)
  })

  test('a hook runs when a turn ends, unless it is paused or deleted', async () => {
    const { approve, endTurn, ended, runs } = await setUp()
    for (const text of ['echo paused', 'echo deleted', 'echo active']) await approve(command(text), AFTER_TURN)
    const [, deleted, paused] = runs.triggers.list()
    runs.triggers.change(paused.id, { paused: true })
    runs.triggers.delete(deleted.id)
    endTurn()
    await ended()
    expect(runs.list()).toMatchObject([{ args: { command: 'echo active' } }])
  })

  test('a preset that changes does not run until it is approved again', async () => {
    const { approve, endTurn, ended, runs, home } = await setUp()
    const preset = (text) => ({ name: 'p', description: '', tool: 'run_command', fixed: { command: text } })
    writePreset(home, preset('echo one'))
    await approve({ tool: 'p', args: {} }, AFTER_TURN)
    writeFileSync(join(home, 'presets', 'p.json'), JSON.stringify(preset('echo one'), null, 4))
    endTurn()
    expect((await ended())[0].status).toBe('succeeded')

    writePreset(home, preset('echo two'))
    endTurn()
    expect((await ended(2))[1]).toMatchObject({ status: 'failed', error: expect.stringContaining('approval again') })
    const [{ id, state }] = runs.triggers.list()
    expect(state).toBe('changed')

    await runs.approveTrigger(id, (await runs.reviewTrigger(id)).fingerprint)
    endTurn()
    expect((await ended(3))[2].result.output).toContain('two')
  })
})

test('a scrub takes a value out of runs and triggers, and such a trigger stops', async () => {
  const value = random(16)
  const { approve, endTurn, ended, runs, open } = await setUp()
  await approve(command(`echo ${value}`), AFTER_TURN)
  endTurn()
  await ended()
  const masker = new Masker()
  masker.add({ value, label: { name: 'late', source: 'a test' } })
  expect(await runs.scrubbable.count(masker, new AbortController().signal)).toBe(3)
  await runs.scrubbable.scrub(masker, () => {})
  const again = open()
  expect(JSON.stringify([again.list(), again.triggers.rows()])).not.toContain(value)
  expect(runs.triggers.list()).toMatchObject([{ state: 'changed' }])
  await expect(runs.reviewTrigger(runs.triggers.list()[0].id)).rejects.toThrow('[REDACTED]')
})
