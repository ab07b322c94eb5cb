import { expect, test } from 'vitest'
import { describeError } from '../../src-main/logging/errors.ts'

const cycle = new Error('again')
cycle.cause = cycle

test.for([
  ['fetch failed: refused', new Error('fetch failed', { cause: new AggregateError([new Error('refused')], '') })],
  ['It broke: no space', new Error('It broke.', { cause: 'no space' })],
  ['Cannot read: gone', new Error('Cannot read: gone', { cause: new Error('gone') })],
  ['again', cycle],
  ['from a worker', { message: 'from a worker' }],
  ['{ code: 7 }', { code: 7 }],
  ['RangeError', new RangeError()],
  ['Unknown error', undefined],
])('describeError gives "%s"', ([description, error]) => {
  expect(describeError(error)).toBe(description)
})
