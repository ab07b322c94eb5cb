import { execFile } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { describe, expect, onTestFinished, test } from 'vitest'
import { commandLine, eventually, isRunning, SOTTO } from '../../support/cli.ts'

const INSPECTOR = join(
  import.meta.dirname,
  '../../../node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js',
)

async function connect({ args = [], env, options } = {}) {
  const cli = commandLine(env)
  const client = new Client({ name: 'test', version: '1.0.0' }, options)
  const server = { command: 'node', args: [SOTTO, 'mcp', ...args], env: cli.env, cwd: cli.workspace }
  await client.connect(new StdioClientTransport(server))
  onTestFinished(() => client.close())
  const call = (name, args, options) => client.callTool({ name, arguments: args }, options)
  const written = (name) => eventually(() => readFileSync(join(cli.workspace, name), 'utf8').match(/.+(?=\n)/)[0])
  return { ...cli, client, call, written }
}

describe.for([
  ['2025', {}],
  ['2026', { versionNegotiation: { mode: { pin: '2026-07-28' } } }],
])('with a client of the %s protocol', ([, options]) => {
  test('tools and presets are listed with schemas and annotations', async () => {
    const { client } = await connect({ options })
    const tools = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool]))
    const expected = ['send_input', 'stop_command', 'search_output', 'stripe_create_webhook_endpoint']
    expect(Object.keys(tools)).toEqual(expect.arrayContaining(expected))
    expect(tools.ask_user).toBeUndefined()
    expect(tools.run_command).toMatchObject({
      inputSchema: { type: 'object', required: ['command'] },
      annotations: { readOnlyHint: false, destructiveHint: true },
    })
    expect(tools.read_output.annotations.readOnlyHint).toBe(true)
  })

  test('a command is masked, labelled and retained', async () => {
    const { call, leaks } = await connect({ options })
    const ran = await call('run_command', { command: 'seq 50000; echo "$API_TOKEN"' })
    expect(JSON.parse(ran.content[0].text)).toEqual(ran.structuredContent)
    expect(ran.structuredContent.output).toMatch(/50000\n\[REDACTED\]\n$/)
    expect(ran.content[1].text).toBe('[REDACTED] stands for: API_TOKEN (from the environment).')
    const { output_id } = ran.structuredContent
    expect((await call('read_output', { output_id, line: 25_000 })).structuredContent.text).toMatch(/^25000\n/)
    expect((await call('search_output', { output_id, pattern: '31415' })).content[0].text).toContain('31415')
    expect(leaks()).toEqual([])
  })

  test('progress rises while a command runs, and cancelling ends the command', async () => {
    const { call, written } = await connect({ options })
    const [cancel, reports] = [new AbortController(), []]
    const onprogress = (report) => reports.push(report)
    const running = call(
      'run_command',
      { command: 'echo hi; echo $$ > pid; sleep 600' },
      { onprogress, signal: cancel.signal },
    )
    const pid = Number(await written('pid'))
    await eventually(() => expect(reports.slice(1).at(-1).message).toMatch(/^3 bytes so far in output out_/))
    expect(reports[1].progress).toBeGreaterThan(reports[0].progress)
    cancel.abort()
    await expect(running).rejects.toThrow()
    await eventually(() => expect(isRunning(pid)).toBe(false))
  })
})

test('a shell lasts between calls, and nothing outlasts the connection', async () => {
  const { call, client, written, outputs } = await connect()
  const { shell } = (await call('run_command', { command: 'export WORD=kept', shell: 'new' })).structuredContent
  expect((await call('run_command', { command: 'echo $WORD', shell })).structuredContent.output).toBe('kept\n')
  await call('run_command', { command: 'echo $$ > pid; sleep 600', background: true })
  const pid = Number(await written('pid'))
  await client.close()
  await eventually(() => expect(isRunning(pid)).toBe(false))
  expect((await outputs())[0].status).toBe('stopped')
})

test.for([
  ['for a model', {}],
  ['under --reveal inside Sotto', { args: ['--reveal'], env: { SOTTO_INSIDE: '1' } }],
])('%s, a call that would make a secret is refused before it runs', async ([, server]) => {
  const { call, workspace } = await connect(server)
  const refused = await call('run_command', { command: 'touch made; echo value', secret_output: true })
  expect(refused).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('refused before it ran') }],
  })
  expect(existsSync(join(workspace, 'made'))).toBe(false)
})

test('--reveal hands a secret over once, and masks it from then on', async () => {
  const { call, leaks } = await connect({ args: ['--reveal'] })
  const { secret } = (await call('generate_secret', { label: 'database' })).structuredContent
  expect(secret).toMatch(/^\w{32}$/)
  expect((await call('run_command', { command: `echo ${secret}` })).structuredContent.output).toBe('[REDACTED]\n')
  expect(leaks(secret)).toEqual([])
})

test('a model that has seen a marker may not write it back', async () => {
  const { call } = await connect()
  const writeBack = () => call('run_command', { command: 'echo "[REDACTED]" > /dev/null' })
  expect((await writeBack()).isError).toBe(false)
  await call('run_command', { command: 'echo "$API_TOKEN"' })
  expect((await writeBack()).isError).toBe(true)
})

test('bad arguments are an error of the tool, and an unknown tool one of the protocol', async () => {
  const { call, secret } = await connect()
  const bad = await call('run_command', { command: 'true', [secret]: 1 })
  expect(bad.isError).toBe(true)
  expect(JSON.stringify(bad)).not.toContain(secret)
  await expect(call(secret, {})).rejects.toMatchObject({ code: -32602, message: expect.stringContaining('[REDACTED]') })
})

test('the client is told of a new preset', async () => {
  const { client, call, home } = await connect()
  const changed = new Promise((resolve) => client.setNotificationHandler('notifications/tools/list_changed', resolve))
  const preset = { name: 'greet', description: 'Greets.', tool: 'run_command', fixed: { command: 'echo hello' } }
  writeFileSync(join(home, 'presets/greet.json'), JSON.stringify(preset))
  await changed
  await eventually(async () => expect((await call('greet')).structuredContent.output).toBe('hello\n'))
})

test('only protocol goes to stdout, whatever comes in, and the end of stdin ends the server', async () => {
  const { child, untilPrinted, ended } = commandLine().start(['mcp'])
  const send = (id, method, params) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`)
  send(1, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'raw', version: '1' } })
  child.stdin.write('not JSON\n{"not": "a message"}\n')
  send(2, 'tools/call', { name: 'run_command', arguments: { command: 'cat; echo out; echo err >&2' } })
  await untilPrinted('"id":2')
  child.stdin.end()
  const { status, stdout, stderr } = await ended
  expect([status, stderr]).toEqual([0, ''])
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([{ id: 1 }, { id: 2, result: { isError: false } }])
})

test('the MCP Inspector can list and call the tools', async () => {
  const { env, workspace, home, secret } = commandLine()
  const server = ['node', SOTTO, 'mcp', '-e', `SOTTO_HOME=${home}`, '-e', `API_TOKEN=${secret}`]
  const inspect = async (...args) => {
    const options = { cwd: workspace, env: { ...env, ELECTRON_RUN_AS_NODE: '1' } }
    const { stdout } = await promisify(execFile)(process.execPath, [INSPECTOR, '--cli', ...server, ...args], options)
    return JSON.parse(stdout)
  }
  expect((await inspect('--method', 'tools/list')).tools.map(({ name }) => name)).toContain('run_command')
  const ran = await inspect(
    '--method',
    'tools/call',
    '--tool-name',
    'run_command',
    '--tool-arg',
    'command=echo $API_TOKEN',
  )
  expect(ran.structuredContent.output).toBe('[REDACTED]\n')
})
