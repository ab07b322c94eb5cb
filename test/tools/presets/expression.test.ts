import { expect, test } from 'vitest'
import { evaluate } from '../../../src-main/tools/presets/expression.ts'

const run = (expression, signal = new AbortController().signal) =>
  evaluate('It', { expression, input: { a: 2 } }, signal)

test.concurrent.each([
  ['endless recursion', '($f := function() { $f() }; $f())'],
  ['one regular expression that backtracks', `$match('${'a'.repeat(60)}!', /^(a+)+$/)`],
  ['a map that fills memory', '[1..1000000].[1..1000000]'],
  ['text that doubles at every step', `$uppercase($reduce([1..28], function($text, $_) { $text & $text }, '€'))`],
])('%s is ended, and the next map runs', async (_what, expression) => {
  await expect(run(expression)).rejects.toThrow(/^It (ran past its time limit of 2 s|failed)/)
  expect(await run('a + 1')).toBe(3)
})

test('a map is ended by Stop', async () => {
  await expect(run('($f := function() { $f() }; $f())', AbortSignal.abort())).rejects.toThrow('It failed')
})

test('a huge result is refused', async () => {
  await expect(run(`[1..17].$pad('', 1000000)`)).rejects.toThrow(/larger than 16 MiB|time limit/)
})

test('maps that run at once get their own answers', async () => {
  expect(await Promise.all([run('a'), run('a * 2'), run('missing')])).toEqual([2, 4, undefined])
})
