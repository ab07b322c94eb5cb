// The file tools through the result seam, against the least that the same job can take.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { rgPath } from '@vscode/ripgrep'
import { SecretScope } from '../../src-main/secrets/scope.ts'
import { openKernel } from '../../src-main/tools/kernel.ts'
import { random } from '../support/fakes.ts'
import { MiB, mixedText } from './corpus.ts'
import { time } from './report.ts'

const modules = realpathSync(join(import.meta.dirname, '../../node_modules'))

export async function run(report) {
  const root = mkdtempSync(join(tmpdir(), 'sotto-bench-'))
  const workspace = join(root, 'work')
  mkdirSync(workspace)
  const env = { HOME: root, ...Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`TOKEN_${n}`, random(40)])) }
  const kernel = await openKernel({ home: join(root, 'data'), database: 'cli', env })
  const secrets = new SecretScope({ ...kernel, live: false })
  const caller = {
    by: 'mcp',
    chatId: 'bench',
    workspace,
    secrets,
    signal: new AbortController().signal,
    approve() {},
    show() {},
  }
  async function call(name, args) {
    const { result, error } = await kernel.tools.call(name, args, caller)
    if (error) throw new Error(error)
    return result
  }
  try {
    await reading(report, call, workspace)
    await editing(report, call, workspace)
    await searching(report, call)
  } finally {
    await kernel.close()
    rmSync(root, { recursive: true })
  }
}

const text = (size) => mixedText(size).map((byte) => byte || 0x20)

async function reading(report, call, workspace) {
  writeFileSync(join(workspace, 'small'), text(8192))
  writeFileSync(join(workspace, 'large'), Buffer.alloc(256 * MiB, text(16 * MiB)))
  report.figure('read_file, 8 KiB', await time(() => call('read_file', { path: 'small' }), 21), 'ms')
  const page = (offset) => time(() => call('read_file', { path: 'large', offset }), 21)
  const [near, far] = [await page(MiB), await page(241 * MiB)]
  report.figure('read_file, a page near the end of 256 MiB', far, 'ms')
  report.figure('  against a page near its start', far / near, 'x', { atMost: 2 })
  report.figure('read_file, line 3,000,000', await time(() => call('read_file', { path: 'large', line: 3e6 }), 3), 'ms')
  report.figure(
    'search_files, 256 MiB in one file',
    await time(() => call('search_files', { path: 'large', pattern: 'q{9}' }), 1),
    'ms',
  )
}

async function editing(report, call, workspace) {
  for (const [label, size] of [
    ['8 KiB', 8192],
    ['8 MiB', 8 * MiB],
  ]) {
    const path = join(workspace, 'edited')
    writeFileSync(path, Buffer.concat([text(size), Buffer.from('\nrevision=0;\n')]))
    let revision = 0
    const change = () => [`revision=${revision};`, `revision=${++revision};`]
    const plain = await time(() =>
      writeFileSync(path, readFileSync(path, 'utf8').replace(...change()), { flush: true }),
    )
    const edit = await time(() => {
      const [old_text, new_text] = change()
      return call('edit_file', { path, old_text, new_text })
    })
    report.figure(`edit_file, ${label}`, edit, 'ms')
    report.figure('  against read, replace and write', edit / plain, 'x')
  }
}

async function searching(report, call) {
  const rg = (...args) =>
    time(() => spawnSync(rgPath, ['--no-ignore', '--hidden', ...args, modules], { maxBuffer: 64 * MiB }), 3)
  const everything = { path: modules, include_ignored: true }
  const { total } = await call('list_files', everything)
  const listing = await time(() => call('list_files', everything), 3)
  report.figure(`list_files, ${total} files`, listing, 'ms')
  report.figure('  against rg --files', listing / (await rg('--files')), 'x')

  for (const [label, pattern, goal] of [
    ['with plain text', 'class \\w+ extends EventEmitter', { atMost: 2 }],
    ['without, so that all is masked', '^[A-Z]{40}$', {}],
  ]) {
    const search = await time(() => call('search_files', { ...everything, pattern }), goal.atMost ? 3 : 1)
    report.figure(`search_files, a pattern ${label}`, search, 'ms')
    report.figure('  against rg', search / (await rg(pattern)), 'x', goal)
  }
}
