import { expect, test } from 'vitest'
import { random } from '../support/fakes.ts'
import { commandKernel } from './support.ts'

async function mint(command, args) {
  const value = random(20)
  const sotto = await commandKernel({ by: 'cli', env: { VALUE: value } })
  const outcome = await sotto.call('run_command', { command, secret_output: true, ...args }, {}, { reveal: true })
  const kept = await sotto.tool('read_output', { output_id: outcome.result.output_id })
  expect(JSON.stringify([outcome.result, kept, sotto.events])).not.toContain(value)
  return { ...sotto, ...outcome, value }
}

test('stdout goes into the envelope, and is masked in stderr even where that came first', async () => {
  const { result, revealed, value, run } = await mint('echo "making $VALUE" >&2; sleep 0.2; echo $VALUE')
  expect(result).toMatchObject({ exit_code: 0, secret: '[secret]', output: 'making [REDACTED]\n' })
  expect(revealed.secret).toBe(value)
  expect((await run('echo $VALUE')).output).toBe('[REDACTED]\n')
})

test('several lines keep their last line end, and bytes become base64', async () => {
  const lines = await mint('echo BEGIN; echo $VALUE')
  expect(lines.revealed.secret).toBe(`BEGIN\n${lines.value}\n`)
  const bytes = await mint("printf '\\377\\376\\000\\001\\002\\003'")
  expect(bytes.revealed).toMatchObject({ secret: '//4AAQID', note: expect.stringContaining('base64') })
})

test('pointers envelope only their fields', async () => {
  const command = `printf '{"id":"key_1","n":12345678901234567890,"data":[{"value":"%s"}]}' $VALUE`
  const { result, revealed, value } = await mint(command, { secret_output: ['/data/0/value'] })
  expect(result.json).toEqual({ id: 'key_1', n: '12345678901234567890', data: [{ value: '[secret]' }] })
  expect(JSON.parse(result.output)).toEqual(result.json)
  expect(revealed.json.data[0].value).toBe(value)
})

test.each([
  ['bad JSON', 'echo "$VALUE {"', {}, /not JSON/],
  ['a missing field', `printf '{"other":"%s"}' $VALUE`, {}, /\/value/],
  ['a failure', `printf '{"value":"%s"}' $VALUE; exit 1`, {}, /did not succeed/],
  ['a timeout', `printf '{"value":"%s"}' $VALUE; sleep 300`, { timeout_seconds: 1 }, /limit was 1 s/],
  ['too much output', 'yes $VALUE', {}, /at most 1 MiB of stdout/],
])('after %s, all of stdout is enveloped', async (_what, command, args, note) => {
  const { result, revealed, value } = await mint(command, { secret_output: ['/value'], ...args })
  expect(result).toMatchObject({ secret: '[secret]', output: '', note: expect.stringMatching(note) })
  expect(revealed.secret).toContain(value)
})

test('no output makes no secret', async () => {
  const { result } = await mint('echo; exit 2')
  expect(result).toMatchObject({ exit_code: 2, note: expect.stringContaining('no secret') })
  expect(result).not.toHaveProperty('secret')
})
