import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { tempFolder } from '../support/temp.ts'
import { alive, commandKernel, STUBBORN, until } from './support.ts'

describe.each([{}, { shell: 'new' }])('no process of run_command %j outlives', (args) => {
  test.each([
    ['Stop', (sotto) => sotto.stop()],
    ['its chat', (sotto) => sotto.kernel.commands.closeChat('chat')],
    ['the kernel', (sotto) => sotto.close()],
  ])('%s', async (_what, end) => {
    const sotto = await commandKernel()
    const calling = sotto.call('run_command', { command: STUBBORN, ...args })
    const pids = await sotto.pidsIn('pids', 4)
    expect(await alive(pids)).toHaveLength(4)
    await end(sotto)
    await calling
    expect(await alive(pids)).toEqual([])
  })

  test('a timeout', async () => {
    const { call, kernel, pidsIn, shown } = await commandKernel()
    const calling = call('run_command', { command: `echo so far\n${STUBBORN}`, ...args })
    const pids = await pidsIn('pids', 4)
    kernel.commands.find('chat', shown[0].outputId).limit(0.01)
    expect((await calling).result).toMatchObject({
      timed_out: true,
      complete: false,
      output: expect.stringMatching(/^so far\n/),
    })
    expect(await alive(pids)).toEqual([])
  })

  test('a SIGKILL of Sotto', async () => {
    const { workspace, pidsIn } = await commandKernel()
    const cli = join(import.meta.dirname, '../../src-main/cli/main.ts')
    const sotto = spawn(
      process.execPath,
      [cli, 'call', 'run_command', JSON.stringify({ command: STUBBORN, ...args })],
      {
        cwd: workspace,
        env: { ...process.env, HOME: tempFolder(), SOTTO_HOME: tempFolder() },
        stdio: 'ignore',
      },
    )
    onTestFinished(() => sotto.kill())
    const pids = await pidsIn('pids', 4)
    sotto.kill('SIGKILL')
    await once(sotto, 'exit')
    await until(async () => expect(await alive(pids)).toEqual([]))
  })
})

test('commands that are starting when Sotto quits end with it', async () => {
  const { call, close, kernel, asked } = await commandKernel({ by: 'agent' })
  const calls = [{}, { shell: 'new' }].map((args) => call('run_command', { command: 'sleep 300', ...args }))
  await until(() => expect(asked).toHaveLength(2))
  await close()
  for (const { result, error } of await Promise.all(calls)) expect(result?.stopped ?? /closing/.test(error)).toBe(true)
  expect(kernel.commands.list()).toEqual({ commands: [], shells: [] })
})

test("stopping one command leaves another's processes alone", async () => {
  const { run, tool, pidsIn, kernel } = await commandKernel()
  const [kept, stopped] = await Promise.all(
    ['kept', 'stopped'].map((file) => run(`echo $$ > ${file}; sleep 300`, { background: true })),
  )
  await tool('stop_command', { output_id: stopped.output_id })
  await kernel.commands.closeChat('another chat')
  expect(await alive(await pidsIn('kept'))).toHaveLength(1)
  expect(kernel.commands.list().commands).toMatchObject([{ outputId: kept.output_id }])
})

test.each(['person', 'agent'])("the %s's command gets the chance to clean up", async (by) => {
  const { call, stop, pidsIn } = await commandKernel({ by })
  const command = `sh -c 'trap "echo $$ > cleaned; exit" TERM; echo $$ > pids; while :; do :; done'; echo unreachable`
  const calling = call('run_command', { command })
  const pids = await pidsIn('pids')
  stop()
  expect((await calling).result.output).toBe('')
  expect(await pidsIn('cleaned')).toEqual(pids)
})

test("a SIGKILL of Sotto leaves neither the sandbox's folder nor a pipe", async () => {
  const [home, temp] = [tempFolder(), tempFolder()]
  const from = (path) => JSON.stringify(join(import.meta.dirname, '../../src-main', path))
  const script = `
    const kernel = await (await import(${from('tools/kernel.ts')})).openKernel({
      home: ${JSON.stringify(home)}, database: 'app', env: process.env, emit() {} })
    await kernel.commands.ready()
    await (await import(${from('exec/platform/index.ts')})).platform.openChannel(kernel.home)
    console.log('ready')
    process.stdin.resume()`
  const env = { ...process.env, HOME: tempFolder(), TMPDIR: temp }
  const file = join(tempFolder(), 'sotto.mjs')
  writeFileSync(file, script)
  const sotto = spawn(process.execPath, [file], { env })
  onTestFinished(() => sotto.kill())
  await once(sotto.stdout, 'data')
  const left = () => [...readdirSync(temp), ...readdirSync(home).filter((name) => name.endsWith('.pipe'))]
  expect(left()).toHaveLength(2)
  sotto.kill('SIGKILL')
  await until(() => expect(left()).toEqual([]))
})
