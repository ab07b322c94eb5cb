import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  inSteps,
  isTooDense,
  markIndexOf,
  pieces,
  STAND_INS,
  withMarkers,
  withStandIns,
} from '../../src-renderer/chat/markdown/source.ts'

test('each marker becomes a character that leads back to its own mark', () => {
  const text = '😀 [REDACTED] typed [REDACTED] and [REDACTED]'
  const source = withStandIns(text, [{ at: 3 }, { at: text.lastIndexOf('[') }])
  expect(source.match(STAND_INS).map((standIn) => ['first', 'last'][markIndexOf(standIn)])).toEqual([
    'first',
    undefined,
    'last',
  ])
  expect(withMarkers(source)).toBe(text)
})

test('a text that already holds a stand-in character gains no marker', () => {
  const source = withStandIns('\u{100000}[REDACTED]', [{ at: 2 }])
  expect(source.match(STAND_INS).map(markIndexOf)).toEqual([0])
})

test.each([
  ['paragraphs', ['one\n\n', 'two\n\n', 'three']],
  ['a fence with blank lines', ['```js\na\n\nb\n```\n\n', 'after']],
  ['a fence that is still open', ['before\n\n', '```\na\n\nb']],
  ['a fence inside a longer one', ['````md\n```\n\na\n```\n\nb\n````\n\n', 'after']],
  ['a list item with two paragraphs', ['- one\n\n  more\n\n', 'after']],
  ['CRLF', ['```\r\na\r\n\r\nb\r\n```\r\n\r\n', 'after']],
])('streaming text is cut between blocks: %s', (_name, expected) => {
  expect(pieces(expected.join(''))).toEqual(expected)
})

test('cutting loses nothing, and more text never changes an earlier piece', () => {
  const markdown = fc.array(fc.constantFrom('\n', '\n\n', '```', '~~~', '  ', 'word', '- ')).map((all) => all.join(''))
  fc.assert(
    fc.property(markdown, markdown, (text, more) => {
      const settled = pieces(text).slice(0, -1)
      expect(pieces(text).join('')).toBe(text)
      expect(pieces(text + more).slice(0, settled.length)).toEqual(settled)
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('only a block that would stall the parser is left unformatted', () => {
  const usual = ['| a | b |\n'.repeat(2000), `\`\`\`\n${'code()\n'.repeat(10_000)}`, 'word '.repeat(900)]
  expect(usual.filter(isTooDense)).toEqual([])
  expect([']'.repeat(5001), ']\n'.repeat(15_001)].map(isTooDense)).toEqual([true, true])
})

test('a growing block is never far behind, and is parsed only a few times for each doubling', () => {
  const shown = Array.from({ length: 8192 }, (_, more) => inSteps('x'.repeat(8192 + more)).length)
  expect(new Set(shown).size).toBe(16)
  expect(shown.every((length, more) => length > (8192 + more) * 0.9)).toBe(true)
})
