import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commandLine, eventually } from '../support/cli.ts'
import { random } from '../support/fakes.ts'

function caller(env) {
  const cli = commandLine(env)
  const call = (tool, args) => cli.sotto(['call', tool, JSON.stringify(args)])
  return { ...cli, call, result: async (tool, args) => JSON.parse((await call(tool, args)).stdout) }
}

test('prints a masked result, whose output a later call can read', async () => {
  const { result, leaks } = caller()
  const ran = await result('run_command', { command: 'echo "$API_TOKEN"; seq 50000; exit 3' })
  expect(ran).toMatchObject({ exit_code: 3, total_lines: 50_001, output: expect.stringMatching(/^\[REDACTED\]\n1\n/) })
  const page = await result('read_output', { output_id: ran.output_id, line: 25_001 })
  expect(page.text).toMatch(/^25000\n25001\n/)
  expect(leaks()).toEqual([])
})

test('prints a new secret once, and keeps it nowhere', async () => {
  const { call, leaks } = caller()
  const { status, stdout, stderr } = await call('generate_secret', { label: 'database' })
  const { secret } = JSON.parse(stdout)
  expect([status, stderr, secret]).toEqual([0, '', expect.stringMatching(/^\w{32}$/)])
  expect(stdout.split(secret)).toHaveLength(2)
  expect(leaks(secret)).toEqual([])
})

test('inside Sotto, a call that would make a secret is refused before it has any effect', async () => {
  const { sotto, workspace } = caller()
  const args = JSON.stringify({ command: 'touch made; echo new-value', secret_output: true })
  const refused = await sotto(['run', 'sh', '-c', '$SOTTO call run_command "$0"', args])
  expect(refused).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining('SOTTO_INSIDE') })
  expect(existsSync(join(workspace, 'made'))).toBe(false)
})

test('runs a preset, with its arguments from stdin', async () => {
  const { sotto, home, workspace } = caller()
  mkdirSync(join(home, 'presets'), { recursive: true })
  const preset = { name: 'note', description: 'Saves a note.', tool: 'write_file', fixed: { path: 'note.txt' } }
  writeFileSync(join(home, 'presets/note.json'), JSON.stringify(preset))
  expect((await sotto(['call', 'note', '-'], '\ufeff{"content": "hello"}\r\n')).status).toBe(0)
  expect(existsSync(join(workspace, 'note.txt'))).toBe(true)
})

test.for([
  [['nothing'], 1, 'There is no tool named "nothing"'],
  [['read_file', '{"path": 7}'], 1, 'path'],
  [['ask_user', '{"question": "Why?"}'], 1, 'no window'],
  [['read_file', '[]'], 2, 'must be a JSON object'],
  [['run_command', '{"command": "true", "background": true}'], 2, 'would end as soon as this call does'],
])('call %j fails and says why', async ([args, status, reason]) => {
  const failed = await caller().sotto(['call', ...args])
  expect(failed).toEqual({ status, stdout: '', stderr: expect.stringContaining(reason) })
})

test('bad JSON is located but not quoted, and endless input is refused', async () => {
  const { sotto, shell } = caller()
  const unknown = random(20)
  const { stderr } = await sotto(['call', 'read_file', `{"path": ${unknown}}`])
  expect(stderr).toContain('line 1, column 10')
  expect(stderr).not.toContain(unknown.slice(0, 5))
  expect((await shell('yes | $SOTTO call read_file -')).stderr).toContain('limit of 1 MiB')
})

test('a signal stops the tool and keeps its output', async () => {
  const { start, workspace, outputs } = caller()
  const { child, ended } = start(['call', 'run_command', '{"command": "echo begun; touch ready; sleep 600"}'])
  await eventually(() => expect(existsSync(join(workspace, 'ready'))).toBe(true))
  child.kill('SIGINT')
  expect((await ended).status).toBe(130)
  expect(await outputs()).toMatchObject([{ status: 'stopped', total_bytes: 6 }])
})
