import { randomBytes } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commandLine } from '../support/cli.ts'
import { random } from '../support/fakes.ts'

test('changes nothing but the secrets, from a pipe or a file, and keeps nothing', async () => {
  const { sotto, shell, secret, workspace, home } = commandLine()
  const fromFile = random(24)
  writeFileSync(join(workspace, '.env'), `DB_PASSWORD=${fromFile}\n`)
  const noise = randomBytes(1_500_000).map((byte) => (byte < 0x80 ? byte % 0x20 : byte))
  const around = (one, two) =>
    Buffer.concat([Buffer.from('\ufeff\x1b[31ma\rb\r\n\0'), noise, Buffer.from(` ${one} ${two} `), noise])
  const [input, masked] = [around(secret, fromFile), around('[REDACTED]', '[REDACTED]')]

  expect((await sotto(['mask'], input)).bytes.equals(masked)).toBe(true)
  writeFileSync(join(workspace, 'in'), input)
  expect((await shell('$SOTTO mask < in > out')).status).toBe(0)
  expect(readFileSync(join(workspace, 'out')).equals(masked)).toBe(true)
  expect(existsSync(home)).toBe(false)
})

test('passes a line on at once, and holds the start of a secret until it knows more', async () => {
  const { start, secret } = commandLine()
  const { child, untilPrinted, ended } = start(['mask'])
  child.stdin.write(`first\n> ${secret.slice(0, 7)}`)
  await untilPrinted('first\n')
  child.stdin.end(`${secret.slice(7)}\n`)
  expect(await ended).toEqual({ status: 0, stdout: 'first\n> [REDACTED]\n', stderr: '' })
})

test('a signal in the middle of a secret releases none of it', async () => {
  const { start, secret } = commandLine()
  const { child, untilPrinted, ended } = start(['mask'])
  child.stdin.write(`first\n> ${secret.slice(0, 7)}`)
  await untilPrinted('first\n')
  child.kill('SIGTERM')
  expect(await ended).toEqual({ status: 143, stdout: 'first\n> [REDACTED]', stderr: '' })
})

test('ends quietly when its reader has gone, and loudly when the disk is full', async () => {
  const { shell } = commandLine()
  const closed = await shell('yes 2>/dev/null | $SOTTO mask | head -1; exit $((PIPESTATUS[1]))')
  expect(closed).toEqual({ status: 141, stdout: 'y\n', stderr: '' })
  expect(await shell('echo a | $SOTTO mask > /dev/full')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no space'),
  })
})
