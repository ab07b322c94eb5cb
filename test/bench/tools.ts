// What the result seam and a preset add to a call, and an HTTP body through masking and retention.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { SecretScope } from '../../src-main/secrets/scope.ts'
import { openKernel } from '../../src-main/tools/kernel.ts'
import { random } from '../support/fakes.ts'
import { startServer, writePreset } from '../support/http.ts'
import { time } from './report.ts'

export async function run(report) {
  const home = mkdtempSync(join(tmpdir(), 'sotto-bench-'))
  writePreset(home, { name: 'mapped', description: '', tool: 'echo', input_map: `{ 'n': n }`, output_map: 'n' })
  const env = { PATH: process.env.PATH, HOME: home, API_TOKEN: random(32) }
  const kernel = await openKernel({ home, database: 'cli', env })
  const rows = Array.from({ length: 20_000 }, (_, id) => ({ id, name: `user ${random(8)}`, city: 'Lisbon' }))
  const schema = { type: 'object', properties: { n: { type: 'integer' } } }
  kernel.tools.set('bench', [
    { name: 'echo', description: '', schema, run: (args) => args },
    { name: 'rows', description: '', schema, run: () => rows },
  ])
  const caller = {
    by: 'mcp',
    chatId: 'bench',
    workspace: tmpdir(),
    signal: new AbortController().signal,
    secrets: new SecretScope({ ...kernel, live: false }),
    approve: async () => {},
    show: () => {},
  }
  async function call(name, args) {
    const { error } = await kernel.tools.call(name, args, caller)
    if (error) throw new Error(error)
  }

  report.figure('the first call, which loads the validator', await time(() => call('echo', { n: 1 }), 1), 'ms')
  report.figure('a small call through the seam', await time(() => call('echo', { n: 1 }), 500), 'ms')
  report.figure('a preset with both maps', await time(() => call('mapped', { n: 1 }), 200), 'ms')
  report.figure('a result of 20,000 records (1 MB), masked and retained', await time(() => call('rows', {})), 'ms')

  const large = Buffer.from(`${rows.map((row) => JSON.stringify(row)).join('\n')}\n`.repeat(32))
  const server = await startServer(({ url }, response) => response.end(url === '/large' ? large : '{"ok":true}'))
  for (const [what, path, runs] of [
    ['a small response', '/', 100],
    ['a 32 MB response', '/large', 3],
  ]) {
    const url = server.url + path
    const bare = await time(async () => (await fetch(url)).arrayBuffer(), runs)
    const ours = await time(() => call('http_request', { url }), runs)
    report.figure(`http_request, ${what}`, ours, 'ms')
    report.figure('  against a bare fetch, which neither masks nor keeps it', ours / bare, 'x')
  }
  server.close()
  await kernel.close()
  rmSync(home, { recursive: true })
}
