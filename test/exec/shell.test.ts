import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { random } from '../support/fakes.ts'
import { noSandbox } from '../support/sandbox.ts'
import { alive, commandKernel, until } from './support.ts'

const PLACES = [
  { SHELL: '/bin/bash', by: 'person' },
  { SHELL: '/bin/zsh', by: 'person' },
  { SHELL: '/bin/bash', by: 'agent' },
]

async function openShell({ SHELL, by }) {
  const sotto = await commandKernel({ env: { SHELL, API_TOKEN: random(32) }, by })
  const { shell, sandboxed = false } = await sotto.run('KEPT=yes', { shell: 'new' })
  expect(sandboxed).toBe(by === 'agent' && !noSandbox)
  const type = (command, args, changes) => sotto.run(command, { shell, ...args }, changes)
  const expectAlive = async (changes) =>
    expect(await type('echo $KEPT', {}, changes)).toMatchObject({ exit_code: 0, output: 'yes\n', complete: true })
  return { ...sotto, shell, type, expectAlive }
}

describe.each(PLACES)('$SHELL for the $by', (place) => {
  test('cd, export, source and functions last, and the output is only what was printed', async () => {
    const { type, workspace } = await openShell(place)
    mkdirSync(join(workspace, 'sub'))
    writeFileSync(join(workspace, 'sub/activate'), 'PS1="(venv) $PS1"; greet() { printf "%s" "hi $WHO"; }')
    expect((await type('cd sub && export WHO=you && source ./activate')).output).toBe('')
    expect((await type('pwd; printenv WHO; test -t 0 -a -t 1 && greet')).output).toBe(`${workspace}/sub\nyou\nhi you`)
    expect((await type('pwd', { cwd: '.' })).output).toBe(`${workspace}\n`)
  })

  test('nothing wedges it or fakes its end', async () => {
    const { type, expectAlive } = await openShell(place)
    const failed = expect.toSatisfy((status) => status > 0)
    for (const [command, expected] of [
      ["cat <<'END'\n$a 'b'\n\tc\nEND", { exit_code: 0, output: "$a 'b'\n\tc\n" }],
      ['cat <<END\nnever ended', { exit_code: 0 }],
      ['echo "unclosed', { exit_code: failed }],
      ['echo $(', { exit_code: failed }],
      ['if then', { exit_code: failed }],
      ['echo a |', { exit_code: failed }],
      ['echo trailing \\', { exit_code: 0 }],
      ['echo hi!! # comment', { output: 'hi!!\n' }],
      ['set -e; (exit 4); echo unreachable', { exit_code: 4, output: '' }],
      ['set -euo pipefail; f() { false | cat; echo unreachable; }; f', { exit_code: 1, output: '' }],
      ['set -e; false || echo handled', { exit_code: 0, output: 'handled\n' }],
      ['false; echo "set -e is over"', { exit_code: 0 }],
      ['echo $unset_variable; echo unreachable', { exit_code: failed }],
      ['exec >/dev/null 2>&1 </dev/null', { output: '' }],
      ['set -x; set +x', { exit_code: 0 }],
      ['stty raw -echo', { exit_code: 0 }],
      [`x=${'a'.repeat(100_000)}; printf %s "$x" | wc -c | tr -d ' '; unset x`, { output: '100000\n' }],
      ["set >/dev/tty; env; printf '\\033]7770;0:1:0\\007'; (exit 7)", { exit_code: 7 }],
      [
        'PROMPT_COMMAND="echo noise"; precmd() { echo noise; }; printf() { :; }; alias eval=false; PATH=; IFS=1',
        { exit_code: 0 },
      ],
    ]) {
      expect(await type(command), command.slice(0, 80)).toMatchObject(expected)
      await expectAlive()
    }
  })

  test('exit gives its status and last words, and closes the shell', async () => {
    const { type, call, shell, kernel } = await openShell(place)
    expect(await type('echo bye; exit 5')).toMatchObject({
      exit_code: 5,
      output: expect.stringMatching(/^bye\n/),
      note: expect.stringContaining('closed'),
    })
    expect((await call('run_command', { command: 'true', shell })).error).toMatch(/has closed/)
    expect(kernel.commands.list().shells).toEqual([])
  })

  test('a timeout keeps the shell and the output, and drops the rest of the command', async () => {
    const { type, expectAlive } = await openShell(place)
    for (const forever of [
      'sleep 300',
      'while :; do :; done',
      'while :; do sleep 1; done',
      'x=$(sleep 300)',
      `sh -c 'trap "" INT TERM; while :; do sleep 1; done'`,
    ]) {
      const result = await type(`echo started; ${forever}; echo unreachable`, { timeout_seconds: 0.25 })
      expect(result, forever).toMatchObject({ timed_out: true, complete: false, exit_code: null })
      expect(result.output).not.toContain('unreachable')
      await expectAlive()
    }
  })

  test('Stop at any moment leaves it working', async () => {
    const { call, shell, expectAlive } = await openShell(place)
    for (let delay = 0; delay < 24; delay++) {
      const command = ['true', 'seq 20000', `x=${'a'.repeat(20_000)}; sleep 300`][delay % 3]
      await call('run_command', { command, shell }, { signal: AbortSignal.timeout(delay) })
      await expectAlive()
    }
  })

  test('the start of a secret is masked where a command is cut short', async () => {
    const { type } = await openShell(place)
    const print = 'printf %.5s "$API_TOKEN"'
    expect(await type(`sh -c '${print}; kill -9 $$'`)).toMatchObject({ signal: 'SIGKILL', output: '[REDACTED]' })
    const { output } = await type(`sh -c 'trap "echo Bye" INT; ${print}; sleep 300'`, { timeout_seconds: 0.3 })
    expect(['[REDACTED]', '']).toContain(output)
    expect((await type('echo Not Killed')).output).toBe('Not Killed\n')
  })

  test('a secret is in the environment of one command, and what it hid comes back', async () => {
    const { type, kernel } = await openShell(place)
    kernel.vault.set('KEY', new SecretValue(random(24)))
    await type('export A=before')
    expect((await type('printenv A; printenv B', { secrets: { A: 'KEY', B: 'KEY' } })).output).toBe(
      '[REDACTED]\n[REDACTED]\n',
    )
    expect((await type('printenv A; printenv B')).output).toBe('before\n')
  })

  test('a command that reads the keyboard says so, and can be answered', async () => {
    const { type, tool, call, shell, expectAlive } = await openShell(place)
    const asModel = { by: 'agent' }
    const { output_id, ...first } = await type(
      'printf "Name? "; read name; echo "hello $name"; wc -l | tr -d " "',
      {},
      asModel,
    )
    expect(first).toMatchObject({ running: true, waiting_for_input: true, output: 'Name? ' })
    expect((await call('run_command', { command: 'true', shell })).error).toMatch(/still running/)
    expect(await tool('send_input', { output_id, text: 'Ada' })).toMatchObject({ waiting_for_input: true })
    expect(await tool('send_input', { output_id, text: 'a\nb\n\x04' })).toMatchObject({
      exit_code: 0,
      output: 'Name? Ada\nhello Ada\na\nb\n2\n',
    })
    await expectAlive()
  })

  test('a password prompt on /dev/tty is told apart, and takes a secret', async () => {
    const { type, tool, kernel } = await openShell(place)
    kernel.vault.set('PW', new SecretValue(random(16)))
    const prompt = `sh -c 'exec </dev/tty; stty -echo; printf "Say the word: "; read word; echo "got $word"'`
    const { output_id } = await type(prompt, {}, { by: 'agent' })
    expect(kernel.commands.list().commands).toMatchObject([{ waiting: 'password' }])
    expect((await tool('send_input', { output_id, secret: 'PW' })).output).toBe('Say the word: got [REDACTED]\n')
  })

  test('Ctrl-C interrupts the command, and unread input never reaches the next', async () => {
    const { type, tool } = await openShell(place)
    const asModel = { by: 'agent' }
    const first = await type('cat', {}, asModel)
    expect(await tool('send_input', { output_id: first.output_id, text: '\x03' })).toMatchObject({ exit_code: 130 })
    const second = await type('read one', {}, asModel)
    await tool('send_input', { output_id: second.output_id, text: 'one\ntwo\nthree', enter: false })
    const third = await type('read next; echo "[$next]"', {}, asModel)
    expect((await tool('send_input', { output_id: third.output_id, text: 'new' })).output).toBe('new\n[new]\n')
  })
})

test('a person whose login shell is fish gets bash', async () => {
  const { run } = await commandKernel({ env: { SHELL: '/usr/bin/fish' } })
  for (const shell of [undefined, 'new'])
    expect((await run('export A=1; echo $BASH_VERSION', { shell })).output).toMatch(/^\d/)
})

test('a silent command is not taken for one that waits', async () => {
  const { run } = await commandKernel({ by: 'mcp' })
  expect(await run('printf "Working: "; sleep 1; echo done', { shell: 'new' })).toMatchObject({ exit_code: 0 })
})

test('Stop in a later turn ends a command that was left waiting', async () => {
  const { run, call, kernel, shown } = await commandKernel({ by: 'mcp' })
  const { output_id } = await run('cat', { shell: 'new' })
  const turn = new AbortController()
  const waiting = call('send_input', { output_id }, { signal: turn.signal })
  await until(() => expect(shown).toHaveLength(2))
  turn.abort()
  await waiting
  await until(() => expect(kernel.commands.list().commands).toEqual([]))
})

test('a pager does not block', async () => {
  const { run } = await commandKernel({ by: 'mcp', env: { PAGER: 'less' } })
  const command = 'git init -q && git -c core.pager=less config -l && seq 500 > a && git diff --no-index /dev/null a'
  expect(await run(command, { shell: 'new' })).toMatchObject({ exit_code: 1, output: expect.stringContaining('+500') })
})

test("a job outlasts another command's timeout, and what it prints meanwhile is kept", async () => {
  const { type, tool, pidsIn, workspace, kernel, shell } = await openShell(PLACES[0])
  await type(`sh -c 'echo $$ > pids; until [ -e go ]; do sleep 0.05; done; echo between; sleep 300' &`)
  const pids = await pidsIn('pids')
  await type('sleep 300', { timeout_seconds: 0.1 })
  writeFileSync(join(workspace, 'go'), '')
  await until(() => expect(kernel.outputs.list().map(({ command }) => command)).toContain(`Jobs of ${shell}`))
  const [, output_id] = (await type('true')).note.match(/output (\S+)\./)
  expect((await tool('read_output', { output_id })).text).toBe('between\n')

  await tool('stop_command', { shell })
  expect(await alive(pids)).toEqual([])
})

test('a shell that ignores interrupts is closed', async () => {
  const { type, kernel } = await openShell(PLACES[0])
  await type("trap '' INT")
  expect(await type('while :; do :; done', { timeout_seconds: 0.1 })).toMatchObject({
    timed_out: true,
    note: expect.stringContaining('closed'),
  })
  await until(() => expect(kernel.commands.list().shells).toEqual([]))
})

test('a chat has at most eight shells, which are its own', async () => {
  const { call, run, tool } = await commandKernel()
  const outcomes = await Promise.all(
    Array.from({ length: 9 }, () => call('run_command', { command: 'true', shell: 'new' })),
  )
  expect(outcomes.flatMap(({ error }) => error ?? [])).toEqual([expect.stringMatching(/shell-1, .*shell-8\./)])
  expect((await call('run_command', { command: 'true', shell: 'shell-1' }, { chatId: 'other' })).error).toMatch(
    /unknown/,
  )
  await tool('stop_command', { shell: 'shell-3' })
  expect((await run('true', { shell: 'new' })).shell).toBe('shell-9')
})

test('input that a terminal would cut short, or that holds a placeholder, is refused', async () => {
  const { run, call } = await commandKernel({ by: 'mcp' })
  const { output_id } = await run('cat', { shell: 'new' })
  expect((await call('send_input', { output_id, text: 'a'.repeat(5000) })).error).toMatch(/at most \d+ bytes/)
  expect((await call('send_input', { output_id, text: '[secret]' }, { sawPlaceholder: true })).error).toMatch(
    /placeholder/,
  )
})
