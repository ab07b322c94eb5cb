import { expect, test } from 'vitest'
import { argumentsOf, fieldsOf } from '../../src-renderer/tools/form-fields.ts'

const read = (schema, text, required = []) => argumentsOf(fieldsOf({ properties: { x: schema }, required })[0], text)
const string = { type: 'string' }

test.each([
  [string, ' two\nlines ', ' two\nlines '],
  [string, '{"a": 1}', '{"a": 1}'],
  [string, '{"$secret": "KEY"}', { $secret: 'KEY' }],
  [string, '{"a": {"$secret": "KEY"}}', '{"a": {"$secret": "KEY"}}'],
  [string, '[ -f x ] && echo {"$secret": 1}', '[ -f x ] && echo {"$secret": 1}'],
  [{ anyOf: [string, { type: 'array' }] }, '["Bearer ", {"$secret": "KEY"}]', ['Bearer ', { $secret: 'KEY' }]],
  [{ type: 'integer' }, ' 0 ', 0],
  [{ anyOf: [{ type: 'number' }, { type: 'null' }] }, '1.5', 1.5],
  [{ type: 'boolean' }, 'true', true],
  [{ type: 'boolean', default: true }, 'false', false],
  [{ enum: ['a', 2] }, '1', 2],
  [{ type: 'array', items: string }, ' a \r\n\nb', ['a', 'b']],
  [{ type: 'object' }, '{"a": [1]}', { a: [1] }],
  [true, 'null', null],
])('%j reads %j', (schema, text, value) => {
  expect(read(schema, text)).toEqual({ x: value })
})

test('a field that was left alone gives nothing, unless it is required', () => {
  expect([read(string, ''), read({ type: 'boolean' }, 'false'), read({ type: 'number' }, ' ')]).toEqual([{}, {}, {}])
  expect([read(string, '', ['x']), read({ type: 'boolean' }, 'false', ['x'])]).toEqual([{ x: '' }, { x: false }])
  expect(() => read({ ...string, minLength: 1 }, '', ['x'])).toThrow('required')
})

test('what is wrong with a field is said', () => {
  expect(() => read({ type: 'number' }, '1,5')).toThrow('must be a number')
  expect(() => read({ type: 'object' }, '{a: 1}')).toThrow('not valid JSON')
})

test('a schema that names no arguments takes them all as JSON', () => {
  expect(argumentsOf(fieldsOf({ type: 'object' })[0], '{"a": 1}')).toEqual({ a: 1 })
  expect(fieldsOf({ type: 'object', properties: {} })).toEqual([])
})
