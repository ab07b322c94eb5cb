import { describe, expect, test } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { bind } from '../../src-main/tools/binding.ts'

const secret = new SecretValue('the value')
const string = { type: 'string' }
const object = (properties, more) => ({ type: 'object', properties, ...more })
const list = (items, more) => ({ type: 'array', items, ...more })

/** Each case is the schema of the argument `x`, what is passed for it given the secret, and more of the root schema. */
const alone = (s) => s
const inList = (s) => ['plain', s]
const inField = (s) => ({ a: s })

const TYPED = {
  'a string field': [string, alone],
  'a field of another leaf type': [{ type: 'integer' }, alone],
  'a field with a list of leaf types': [{ type: ['string', 'null'] }, alone],
  'a field with an enum of leaves': [{ enum: ['a', 1] }, alone],
  'an item of a string list': [list(string), inList],
  'an item of a tuple': [{ prefixItems: [{}, string] }, inList],
  'an item after a tuple': [{ prefixItems: [{}], items: string }, inList],
  'an item of a draft-07 tuple': [{ items: [{}, string] }, inList],
  'an item after a draft-07 tuple': [{ items: [{}], additionalItems: string }, inList],
  'a typed property': [object({ a: string }), inField],
  'a typed map value': [{ additionalProperties: string }, inField],
  'a value typed by the pattern of its key': [{ patternProperties: { '^a': string } }, inField],
  'a position several levels down': [list(object({ a: list(string) })), (s) => [{ a: [s] }]],
  'an anyOf whose every branch is typed': [{ anyOf: [string, { type: 'null' }] }, alone],
  'a oneOf whose every branch is typed': [{ oneOf: [object({ a: string }), object({ a: string, b: {} })] }, inField],
  'an item of an optional list': [{ anyOf: [list(string), { type: 'null' }] }, inList],
  'an allOf with one typed part': [{ allOf: [{ minLength: 1 }, string] }, alone],
  'a local $ref': [{ $ref: '#/$defs/a' }, alone, { $defs: { a: string } }],
  'a chain of $refs': [
    { $ref: '#/definitions/a' },
    alone,
    { definitions: { a: { $ref: '#/definitions/b' }, b: string } },
  ],
  'a $ref with escapes': [{ $ref: '#/$defs/a~1b%20c' }, alone, { $defs: { 'a/b c': string } }],
  'one $ref in two branches': [
    { anyOf: [{ $ref: '#/$defs/a' }, { $ref: '#/$defs/a' }] },
    alone,
    { $defs: { a: string } },
  ],
}

const tree = { $defs: { node: object({ a: string, child: { $ref: '#/$defs/node' } }) } }
const OPEN = {
  'an empty schema': [{}, alone],
  'the schema true': [true, alone],
  'an argument that the schema does not name': [undefined, alone],
  'a field with constraints but no type': [{ minLength: 1 }, alone],
  'a field typed as an object': [object({ a: string }), alone],
  'a list of types that includes object': [{ type: ['string', 'object'] }, alone],
  'an item of an untyped list': [{ type: 'array' }, inList],
  'an item past a tuple': [{ prefixItems: [string] }, inList],
  'a value of an open object': [{ type: 'object', additionalProperties: true }, inField],
  'an untyped property beside a typed map value': [object({ a: {} }, { additionalProperties: string }), inField],
  'the whole subtree under an open position': [{ type: 'object' }, (s) => ({ a: [{ b: s }] })],
  'a subtree where the schema has a leaf': [string, inField],
  'a key that only objects inherit': [object({}), (s) => ({ constructor: s })],
  'an anyOf with one open branch': [{ anyOf: [string, {}] }, alone],
  'a oneOf with one branch that is open there': [{ oneOf: [object({ a: string }), { type: 'object' }] }, inField],
  'an empty union': [{ anyOf: [] }, alone],
  'an allOf with no typed part': [{ allOf: [{}, { minLength: 1 }] }, alone],
  'a broken $ref': [{ $ref: '#/$defs/missing' }, alone],
  'a remote $ref': [{ $ref: 'other.json#/$defs/a' }, alone, { $defs: { a: string } }],
  'a $ref to itself': [{ $ref: '#/properties/x' }, alone],
  'a cycle of $refs': [{ $ref: '#/$defs/a' }, alone, { $defs: { a: { $ref: '#/$defs/b' }, b: { $ref: '#/$defs/a' } } }],
  'a union with a cyclic branch': [
    { $ref: '#/$defs/a' },
    alone,
    { $defs: { a: { anyOf: [string, { $ref: '#/$defs/a' }] } } },
  ],
  'a recursive $ref where it comes round': [{ $ref: '#/$defs/node' }, (s) => ({ child: { a: s } }), tree],
}

describe('an envelope is opened at', () => {
  test.each(Object.entries(TYPED))('%s', (_name, [x, pass, root]) => {
    const { args, opened } = bind({ x: pass(secret) }, object({ x }, root))
    expect(args).toEqual({ x: pass('the value') })
    expect(opened).toHaveLength(1)
  })
})

describe('an envelope stays wrapped at', () => {
  test.each(Object.entries(OPEN))('%s', (_name, [x, pass, root]) => {
    const { args, opened } = bind({ x: pass(secret) }, object({ x }, root))
    expect(opened).toEqual([])
    expect(() => JSON.stringify(args)).toThrow(TypeError)
  })
})

test('each position is judged alone, and the input is not changed', () => {
  const args = Object.freeze({ typed: secret, open: secret })
  const bound = bind(args, object({ typed: string, open: {} }))
  expect(bound.args.typed).toBe('the value')
  expect(bound.args.open).toBe(secret)
  expect(bound.opened).toEqual([{ path: ['typed'], secret }])
})

test('a schema that shares its parts is not walked once for each way through it', () => {
  const $defs = { 64: string }
  for (let n = 0; n < 64; n++) $defs[n] = { anyOf: [{ $ref: `#/$defs/${n + 1}` }, { $ref: `#/$defs/${n + 1}` }] }
  expect(bind({ x: secret }, object({ x: { $ref: '#/$defs/0' } }, { $defs })).args).toEqual({ x: 'the value' })
})
