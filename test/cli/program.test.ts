import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { commandLine } from '../support/cli.ts'

test('--version and --help answer on stdout and make no data folder', async () => {
  const { sotto, home } = commandLine()
  expect(await sotto(['--version'])).toEqual({ status: 0, stdout: `${manifest.version}\n`, stderr: '' })
  const help = await sotto(['--help'])
  expect(help).toMatchObject({ status: 0, stderr: '' })
  for (const name of ['run', 'mask', 'output', 'call', 'mcp']) expect(help.stdout).toContain(`\n  ${name} `)
  expect((await sotto(['run', '--help'])).stdout).toContain('--pty')
  expect(existsSync(home)).toBe(false)
})

test.for([
  [[], 'no display'],
  [['rnu', '--', 'ls'], '"rnu" is neither a folder nor a command'],
  [['.', '..'], 'one folder at a time'],
  [['--bogus'], "unknown option '--bogus'"],
  [['run'], "missing required argument 'command'"],
  [['mask', 'file.txt'], 'too many arguments'],
  [['output'], 'Usage: sotto output'],
])('sotto %j fails and says why', async ([args, reason]) => {
  expect(await commandLine().sotto(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(reason) })
})

test('an error never quotes a secret from the arguments', async () => {
  const { sotto, secret } = commandLine()
  for (const args of [[`--key=${secret}`], [secret], ['run', secret], ['output', 'show', secret]]) {
    const { stderr } = await sotto(args)
    expect(stderr).toContain('[REDACTED]')
    expect(stderr).not.toContain(secret.slice(0, 8))
  }
})

test('a data folder that cannot be made is named, and nothing runs', async () => {
  const { sotto } = commandLine({ SOTTO_HOME: '/dev/null/sotto' })
  const { status, stdout, stderr } = await sotto(['run', 'echo', 'ran'])
  expect([status, stdout]).toEqual([2, ''])
  expect(stderr).toMatch(/^sotto: .*\/dev\/null\/sotto.*\n$/)
})
