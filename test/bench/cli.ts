// The built `sotto` command, start-up included, as a script or an MCP client meets it.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { MiB, mixedText } from './corpus.ts'
import { knownValues, planted } from './masking/inputs.ts'
import { time } from './report.ts'

const SOTTO = ['node', join(import.meta.dirname, '../../scripts/sotto.mjs')]
const SIZE = 512 * MiB

export async function run(report) {
  const cwd = mkdtempSync(join(tmpdir(), 'sotto-bench-'))
  try {
    const values = knownValues(30)
    writeFileSync(join(cwd, 'input'), planted(mixedText(SIZE), values, MiB))
    const { PATH, ELECTRON_OVERRIDE_DIST_PATH = '' } = process.env
    const secrets = Object.fromEntries(values.map((value, index) => [`TOKEN_${index}`, value]))
    const env = { PATH, ELECTRON_OVERRIDE_DIST_PATH, HOME: cwd, SOTTO_HOME: join(cwd, 'data'), ...secrets }
    await startUp(report, { cwd, env })
    await largeOutput(report, { cwd, env })
    await mcp(report, { cwd, env })
  } finally {
    rmSync(cwd, { recursive: true })
  }
}

function sotto(options, ...args) {
  return execFileSync(SOTTO[0], [SOTTO[1], ...args], { ...options, maxBuffer: Infinity })
}

const discarding = (options) => ({ ...options, stdio: ['ignore', 'ignore', 'inherit'] })

async function startUp(report, options) {
  const median = (...args) => time(() => sotto(options, ...args), 11)
  report.figure('sotto run -- true', await median('run', '--', 'true'), 'ms', { atMost: 250 })
  report.figure('sotto run --pty -- true', await median('run', '--pty', '--', 'true'), 'ms')
  report.figure('sotto mask, no input', await median('mask'), 'ms')
  report.figure('sotto call run_command, true', await median('call', 'run_command', '{"command": "true"}'), 'ms')
}

async function largeOutput(report, options) {
  const speed = async (...args) => SIZE / (await time(() => sotto(discarding(options), ...args), 1)) / 1000
  report.figure('sotto run -- cat, 512 MiB', await speed('run', '--', 'cat', 'input'), 'MB/s')
  report.figure(
    'sotto call run_command, the same',
    await speed('call', 'run_command', '{"command": "cat input"}'),
    'MB/s',
  )

  const [{ id, total_lines }] = JSON.parse(sotto(options, 'output', 'list', '--json'))
  const lines = `${total_lines - 1000}:${total_lines - 900}`
  const page = await time(() => sotto(options, 'output', 'show', id, '--lines', lines))
  report.figure('sotto output show, 100 lines near its end', page, 'ms', { atMost: 250 })
  report.figure('sotto output show, all of it', await speed('output', 'show', id), 'MB/s')
  report.figure('sotto output search, a word', await speed('output', 'search', id, 'deprecated'), 'MB/s')
  report.figure(
    'sotto output search, a regular expression',
    await speed('output', 'search', id, 'v\\d+\\.\\d+'),
    'MB/s',
  )
}

async function mcp(report, options) {
  const client = new Client({ name: 'bench', version: '1.0.0' })
  const call = async (name, args) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: args })
    if (isError) throw new Error(content[0].text)
    return structuredContent
  }
  const transport = new StdioClientTransport({ command: SOTTO[0], args: [SOTTO[1], 'mcp'], ...options })
  report.figure('sotto mcp, until it has answered', await time(() => client.connect(transport), 1), 'ms')
  try {
    report.figure('sotto mcp, run_command true', await time(() => call('run_command', { command: 'true' }), 51), 'ms')
    const start = performance.now()
    const { output_id, total_lines } = await call('run_command', { command: 'cat input' })
    report.figure('sotto mcp, run_command cat, 512 MiB', SIZE / (performance.now() - start) / 1000, 'MB/s')
    const anyPage = () => call('read_output', { output_id, line: Math.ceil(Math.random() * total_lines) })
    report.figure('sotto mcp, read_output, any page of it', await time(anyPage, 51), 'ms')
  } finally {
    await client.close()
  }
}
