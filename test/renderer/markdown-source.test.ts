import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  inSteps,
  markIndexOf,
  pieces,
  STAND_INS,
  sections,
  tooDense,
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
  expect(tooDense([...usual, `\`\`\`json\n${'[]'.repeat(9000)}\n\`\`\``])).not.toContain(true)
  const stalling = [']\n', '[a](\n', '*a \n', 'a_ \n', '>>\n'].map((unit) => unit.repeat(2001))
  for (const piece of ['a'.repeat(5001), ...stalling, `~~~\na\n~~~\n${stalling[0]}`]) {
    expect(tooDense([piece, '*after*'])).toEqual([true, false])
  }
  expect(tooDense(Array(3).fill(']\n'.repeat(1300)))).toEqual([false, false, true])
})

test('code is cut into sections at line ends, between its top-level parts where it has any', () => {
  const parts = 'function f() {\n  one()\n\n  two()\n}\n\n'.repeat(1000)
  for (const code of [parts, '  line\n'.repeat(5000)]) {
    expect(sections(code).join('')).toBe(code)
    expect(sections(code).every((section) => section.endsWith('\n') && section.length < 8100)).toBe(true)
  }
  expect(sections(parts).every((section) => section.startsWith('function'))).toBe(true)
})

test('a growing block is never far behind, and is parsed only a few times for each doubling', () => {
  const shown = Array.from({ length: 8192 }, (_, more) => inSteps('x'.repeat(8192 + more)).length)
  expect(new Set(shown).size).toBe(16)
  expect(shown.every((length, more) => length > (8192 + more) * 0.9)).toBe(true)
})
