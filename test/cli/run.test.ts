import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { commandLine, eventually, isRunning } from '../support/cli.ts'

const sh = (script, ...options) => ['run', ...options, '--', 'sh', '-c', script]

test('streams both outputs masked, passes stdin and the status on, and retains it all', async () => {
  const { sotto, outputs, leaks, secret } = commandLine()
  const script = `cat; echo "out $API_TOKEN"; echo "err ${secret}" > /dev/stderr; exit 7`
  expect(await sotto(sh(script), 'in\n')).toEqual({
    status: 7,
    stdout: 'in\nout [REDACTED]\n',
    stderr: 'err [REDACTED]\n',
  })
  expect(await outputs()).toMatchObject([
    { command: `sh -c '${script.replace(secret, '[REDACTED]')}'`, exit_code: 7, total_lines: 3, complete: true },
  ])
  expect(leaks()).toEqual([])
})

test('leaves colour, redraws and binary bytes as they are', async () => {
  const bytes = Buffer.from('\x1b[31ma\x1b[0m\r\x1b[Kb\r\n\0\xff\xfe', 'latin1')
  expect((await commandLine().sotto(['run', 'cat'], bytes)).bytes).toEqual(bytes)
})

test('gives the command its arguments untouched, and our environment with no trace of Electron', async () => {
  const { sotto } = commandLine({ OPENAI_API_KEY: 'kept-for-the-command' })
  const args = ['--help', '', '$HOME *', '--', '--pty']
  expect((await sotto(['run', 'printf', '<%s>', ...args])).stdout).toBe('<--help><><$HOME *><--><--pty>')
  const { stdout } = await sotto(['run', 'env'])
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(['SOTTO_INSIDE=1', 'OPENAI_API_KEY=[REDACTED]']))
  expect(stdout).not.toMatch(/ELECTRON_RUN_AS_NODE|NODE_CHANNEL/)
})

test('a command that cannot start gets the status that a shell would give', async () => {
  const { sotto, workspace } = commandLine()
  writeFileSync(join(workspace, 'plain'), '')
  expect(await sotto(['run', 'nothing'])).toMatchObject({ status: 127, stderr: 'sotto: nothing: command not found\n' })
  expect(await sotto(['run', './plain'])).toMatchObject({ status: 126, stderr: 'sotto: ./plain: permission denied\n' })
})

test('a slow reader gets every byte', async () => {
  const { shell } = commandLine()
  const slowly = await shell('$SOTTO run -- seq 300000 | { for n in $(seq 3000); do read -r _; done; cksum; }')
  expect(slowly.stdout).toBe((await shell('seq 3001 300000 | cksum')).stdout)
})

test.for([['run', 'yes'], ['mask']])('a signal ends sotto %s although its reader has stalled', async (args) => {
  const { child } = commandLine().start(args)
  child.stdin.write('y\n'.repeat(4_000_000))
  await once(child.stdout, 'data')
  child.stdout.pause()
  child.kill('SIGTERM')
  expect(await once(child, 'exit')).toEqual([143, null])
})

test('output that could not be written is an error, even if it was held back to the end', async () => {
  const { status, stderr } = await commandLine().shell('$SOTTO run printf %.5s "$API_TOKEN" > /dev/full')
  expect([status, stderr]).toEqual([2, expect.stringContaining('no space')])
})

test('a process that is left running is not waited for, and the secret that it had begun stays hidden', async () => {
  const script = '(printf "key %.9s" "$API_TOKEN"; touch begun; sleep 600) & until [ -e begun ]; do sleep 0.01; done'
  expect(await commandLine().sotto(sh(script))).toEqual({ status: 0, stdout: 'key [REDACTED]', stderr: '' })
})

test('several run at once on a new data folder', async () => {
  const { sotto, outputs } = commandLine()
  const counts = [1, 2, 3, 4, 5, 6].map((n) => n * 20_000)
  const results = await Promise.all(counts.map((count) => sotto(['run', 'seq', String(count)])))
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(counts.map(() => [0, '']))
  const retained = (await outputs()).filter(({ complete }) => complete).map((output) => output.total_lines)
  expect(retained.sort((a, b) => a - b)).toEqual(counts)
})

describe.for([[[]], [['--pty']]])('with %j', ([options]) => {
  test('a command killed in the middle of a secret ends in a marker', async () => {
    const { sotto, outputs } = commandLine()
    const killed = await sotto(sh('printf "key %.6s" "$API_TOKEN"; kill -9 $$', ...options))
    expect(killed).toEqual({ status: 137, stdout: 'key [REDACTED]', stderr: '' })
    expect(await outputs()).toMatchObject([{ complete: false }])
  })

  test.for(['INT', 'TERM', 'HUP'])('SIG%s is forwarded', async (name) => {
    const script = `trap 'echo caught; exit 3' ${name}; echo ready; while :; do sleep 0.05; done`
    const { child, untilPrinted, ended } = commandLine().start(sh(script, ...options))
    await untilPrinted('ready')
    child.kill(`SIG${name}`)
    expect(await ended).toMatchObject({ status: 3, stdout: expect.stringContaining('caught') })
  })

  test.for([
    ['SIGTERM', (pid) => process.kill(pid, 'SIGTERM')],
    ['SIGKILL', (pid) => process.kill(pid, 'SIGKILL')],
    ['SIGKILL to the group', (pid) => process.kill(-pid, 'SIGKILL')],
  ])('after %s nothing is left running', async ([, kill]) => {
    const { child, untilPrinted, ended } = commandLine().start(sh('sleep 600 & echo $! ready; wait', ...options))
    await untilPrinted('ready')
    kill(child.pid)
    const { stdout } = await ended
    await eventually(() => expect(isRunning(Number.parseInt(stdout, 10))).toBe(false))
  })

  test('a closed pipe ends the command quietly', async () => {
    const { shell, outputs } = commandLine()
    const { status, stdout, stderr } = await shell(`$SOTTO run ${options} -- yes | head -1; exit $((PIPESTATUS[0]))`)
    expect([status, stdout.trim(), stderr]).toEqual([141, 'y', ''])
    expect(await outputs()).toMatchObject([{ complete: false }])
  })
})

test('an interrupt for the whole process group reaches the command once', async () => {
  const counter = `
    let count = 0
    process.on('SIGINT', () => console.log('interrupt', ++count)).on('SIGTERM', () => process.exit(count))
    console.log('ready')
    setInterval(() => {}, 1000)`
  const { child, untilPrinted, ended } = commandLine().start(['run', 'node', '-e', counter])
  await untilPrinted('ready')
  process.kill(-child.pid, 'SIGINT')
  await untilPrinted('interrupt 1')
  child.kill('SIGTERM')
  expect((await ended).status).toBe(1)
})

test('--pty gives the command a terminal, types stdin into it and ends it', async () => {
  const script = 'test -t 0 && test -t 1 && echo "got $(cat) $API_TOKEN"; exit 5'
  const { status, stdout } = await commandLine().sotto(sh(script, '--pty'), 'typed')
  expect([status, stdout]).toEqual([5, 'typedgot typed [REDACTED]\r\n'])
})
