import { expect, test } from 'vitest'
import { toResult } from '../../../src-main/mcp/client/results.ts'
import { SecretValue } from '../../../src-main/secrets/envelope.ts'

const said = (text, more) => ({ content: [{ type: 'text', text }], ...more })

test('gives data once, and text that says something else beside it', () => {
  const structuredContent = { a: 1 }
  expect(toResult(said('{ "a": 1 }', { structuredContent }), 't', [])).toEqual({ data: { a: 1 } })
  expect(toResult(said('Done.', { structuredContent }), 't', [])).toEqual({ data: { a: 1 }, text: 'Done.' })
})

test('gives the text of an embedded file, and describes the rest', () => {
  const content = [
    { type: 'resource', resource: { uri: 'a:1', text: 'one' } },
    { type: 'resource', resource: { uri: 'a:2', blob: 'AAAA' } },
    { type: 'resource_link', uri: 'a:3', name: 'three' },
  ]
  expect(toResult({ content }, 't', [])).toEqual({
    text: 'one',
    attachments: [
      { type: 'file', uri: 'a:2' },
      { type: 'link', uri: 'a:3', name: 'three' },
    ],
  })
})

test('envelopes a marked field of JSON that came as text', () => {
  const { data } = toResult(said('{"id":1,"key":"k"}'), 't', ['/key'])
  expect(data).toEqual({ id: 1, key: expect.any(SecretValue) })
})

test.each([
  ['is marked whole', 'Your key is k', ''],
  ['is not JSON', 'Your key is k', '/key'],
  ['lacks the field', '{"renamed":"k"}', '/key'],
])('envelopes all of a result that %s', (_why, text, field) => {
  const { secret, note: _note, ...rest } = toResult(said(text), 't', [field])
  expect([secret.reveal(), rest]).toEqual([text, {}])
})
