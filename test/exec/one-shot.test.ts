import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { MODEL_KEYS } from '../../src-main/exec/environment.ts'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { random } from '../support/fakes.ts'
import { tempFolder } from '../support/temp.ts'
import { alive, commandKernel, until } from './support.ts'

describe.each(['/bin/bash', '/bin/zsh'])('in %s', (SHELL) => {
  test('a failure is a result, with both streams and no stdin', async () => {
    const { run } = await commandKernel({ env: { SHELL } })
    const result = await run('cat; echo out; echo err >&2; exit 3')
    expect(result).toMatchObject({ exit_code: 3, complete: true, total_lines: 2 })
    expect(result.output.split('\n').sort()).toEqual(['', 'err', 'out'])
  })

  test('any text reaches the shell as it was written', async () => {
    const { run } = await commandKernel({ env: { SHELL } })
    const text = `it's "$x" \\n \\x41 !! \`a\` é ✓ 😀\ttab`
    expect((await run(`cat <<'END'\n${text}\nEND`)).output).toBe(`${text}\n`)
    expect((await run(`x=${'a'.repeat(300_000)}; printf %s "$x" | wc -c`)).output.trim()).toBe('300000')
  })
})

test('/dev/stdout and /dev/stderr can be opened', async () => {
  const { run } = await commandKernel()
  expect(await run('echo a > /dev/stdout && echo a | tee /dev/stderr > /dev/null')).toMatchObject({
    exit_code: 0,
    output: 'a\na\n',
  })
})

test('cwd is taken from the workspace, and must be a folder', async () => {
  const { run, call, workspace, asked } = await commandKernel()
  mkdirSync(join(workspace, 'a b'))
  expect((await run('touch file; pwd', { cwd: 'a b' })).output).toBe(`${workspace}/a b\n`)
  expect((await call('run_command', { command: 'true', cwd: 'nope' })).error).toMatch(/nope does not exist/)
  expect((await call('run_command', { command: 'true', cwd: 'a b/file' })).error).toMatch(/is not a folder/)
  expect(asked).toHaveLength(1)
})

test.each([
  [{ command: ' ' }, /empty/],
  [{ command: 'a\0b' }, /NUL/],
  [{ command: 'true', timeout_seconds: 3601 }, /timeout_seconds/],
  [{ command: 'true', shell: 'shell-9' }, /"shell-9" is unknown/],
  [{ command: 'true', secrets: { 'A; B': 'x' } }, /not a name for an environment variable/],
  [{ command: 'true', secrets: { A: 'missing' } }, /missing/],
  [{ command: 'true', secret_output: true, shell: 'new' }, /can't be combined/],
  [{ command: 'true', secret_output: true, background: true }, /can't be combined/],
  [{ command: 'true', secret_output: ['token'] }, /not a JSON pointer/],
])('%j is refused before anyone is asked', async (args, message) => {
  const { call, asked } = await commandKernel()
  expect((await call('run_command', args)).error).toMatch(message)
  expect(asked).toEqual([])
})

test('a denied command does not run', async () => {
  const { call, workspace } = await commandKernel({ approve: () => false })
  expect((await call('run_command', { command: 'touch ran' })).status).toBe('denied')
  expect(existsSync(join(workspace, 'ran'))).toBe(false)
})

test('a model that has seen a placeholder may not write one back', async () => {
  const { call } = await commandKernel({ by: 'mcp' })
  const outcome = await call('run_command', { command: 'echo KEY=[REDACTED] > .env' }, { sawPlaceholder: true })
  expect(outcome.error).toMatch(/placeholder/)
})

test("only the person's one-shot commands get the model keys", async () => {
  const env = { ...Object.fromEntries(MODEL_KEYS.map((name) => [name, random(30)])), ELECTRON_RUN_AS_NODE: '1' }
  const { run } = await commandKernel({ env })
  const names = 'env | cut -d= -f1 | grep -E "API_KEY|ELECTRON|SOTTO_INSIDE" | sort'
  expect((await run(names)).output).toBe(`${[...MODEL_KEYS, 'SOTTO_INSIDE'].sort().join('\n')}\n`)
  for (const by of ['agent', 'detached', 'cli', 'mcp'])
    expect((await run(names, {}, { by })).output).toBe('SOTTO_INSIDE\n')
  expect((await run(names, { shell: 'new' })).output).toBe('SOTTO_INSIDE\n')
})

test('secrets reach the one command, after one question that names them', async () => {
  const questions = []
  const { run, kernel } = await commandKernel({ approve: (permissions) => questions.push(permissions) })
  const value = `${random(20)} '$x\n"`
  kernel.vault.set('DB', new SecretValue(value))
  const command = 'printf %s "$PW" | wc -c | tr -d " "; printenv PW'
  expect((await run(command, { secrets: { PW: 'DB' } })).output).toBe(`${value.length}\n[REDACTED]\n`)
  expect(questions).toMatchObject([
    [
      { kind: 'command', command },
      { kind: 'secret', name: 'DB', destination: expect.stringContaining(command) },
    ],
  ])
  expect((await run('printenv PW')).exit_code).toBe(1)
})

test('a command that names the data folder is refused', async () => {
  const workspace = tempFolder()
  const home = join(workspace, 'my data')
  const { call, run } = await commandKernel({ workspace, home, env: { SOTTO_HOME: home } })
  symlinkSync(home, join(workspace, 'link'))
  for (const args of [
    { command: `ls "${home}"` },
    { command: 'cat my\\ data/app.db' },
    { command: 'echo x >"$SOTTO_HOME"/presets/a.json' },
    { command: 'ls', cwd: 'link' },
  ]) {
    expect((await call('run_command', args)).error).toMatch(/data folder/)
  }
  expect((await run('echo "my database"')).exit_code).toBe(0)
})

test('a process that keeps the pipe open does not keep the result, and ends when Sotto does', async () => {
  const { run, pidsIn, close } = await commandKernel()
  const result = await run('sleep 300 & echo $! > pids; echo done')
  expect(result).toMatchObject({ exit_code: 0, output: 'done\n', note: expect.stringContaining('background') })
  const pids = await pidsIn('pids')
  expect(await alive(pids)).toEqual(pids)
  await close()
  expect(await alive(pids)).toEqual([])
})

test('neither does one that floods it', async () => {
  const { run } = await commandKernel()
  expect((await run('yes & echo done >&2')).exit_code).toBe(0)
})

test.each(['kill -9 $$', `sh -c 'kill -9 $$'`])('after %s, the start of a secret is masked', async (death) => {
  const token = random(32)
  const { run } = await commandKernel({ env: { API_TOKEN: token } })
  const result = await run(`exec 2>/dev/null; printf %.5s "$API_TOKEN"; ${death}`)
  expect(result).toMatchObject({ signal: 'SIGKILL', complete: false, output: '[REDACTED]' })
})

test('a background command is listed, readable and stoppable, and outlasts Stop', async () => {
  const { run, tool, call, kernel, stop, events } = await commandKernel()
  const ends = []
  kernel.commands.onEnd((end) => ends.push(end))
  const { output_id, ...started } = await run('echo listening; sleep 300', { background: true })
  expect(started).toMatchObject({ running: true, exit_code: null, complete: false })
  stop()
  const next = { signal: new AbortController().signal }
  await until(async () => expect((await tool('read_output', { output_id }, next)).text).toBe('listening\n'))
  expect(kernel.commands.list().commands).toMatchObject([{ outputId: output_id, background: true }])
  expect((await call('send_input', { output_id, text: 'x' }, next)).error).toMatch(/has no input/)
  expect((await call('stop_command', { output_id }, { ...next, chatId: 'other' })).error).toMatch(/unknown|no output/i)

  expect(await tool('stop_command', { output_id }, next)).toMatchObject({ stopped: true, output: 'listening\n' })
  expect((await call('stop_command', { output_id }, next)).error).toMatch(/already ended/)
  expect(events.findLast(({ name }) => name === 'commands.changed').payload.commands).toEqual([])
  expect(ends).toMatchObject([{ outputId: output_id, exitCode: null }])
})

test('many commands at once each get their own output', async () => {
  const { run } = await commandKernel()
  const numbers = Array.from({ length: 40 }, (_, index) => index)
  const results = await Promise.all(numbers.map((number) => run(`echo ${number}`)))
  expect(results.map(({ output }) => Number(output))).toEqual(numbers)
})

test.each([{}, { shell: 'new' }])('a flood through %j is kept whole', async (args) => {
  const { run, tool } = await commandKernel()
  const { output_id, ...result } = await run('seq 1000000', args)
  expect(result).toMatchObject({ total_bytes: 6_888_896, total_lines: 1_000_000, complete: true })
  expect((await tool('read_output', { output_id, line: 654_321 })).text).toMatch(/^654321\n654322\n/)
})

test('half a secret from a process that is left running does not show', async () => {
  const { run } = await commandKernel({ env: { API_TOKEN: random(32) } })
  const result = await run('(printf "so %.9s" "$API_TOKEN"; touch printed; sleep 5) & until [ -e printed ]; do :; done')
  expect(result).toMatchObject({ exit_code: 0, output: 'so [REDACTED]' })
})
