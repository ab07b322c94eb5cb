import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Cleaner } from '../../src-main/output/cleaner.ts'

const asBytes = (text) => Buffer.from(text).toString('latin1')

const write = (cleaner, chunk) => Buffer.concat(cleaner.write(Buffer.from(chunk, 'latin1'))).toString('latin1')

function clean(chunks, terminal = false) {
  const cleaner = new Cleaner(terminal)
  return chunks.map((chunk) => write(cleaner, chunk)).join('') + cleaner.open().toString('latin1')
}

function inPieces(text, size) {
  return Array.from({ length: Math.ceil(text.length / size) }, (_, at) => text.slice(at * size, (at + 1) * size))
}

test.each([
  ['redraws that start with CR', 'a\n\r10%\r100%\nb', 'a\n100%\nb'],
  ['redraws that end with CR', '10%\r100%\r\nb', '100%\r\nb'],
  ['a last redraw without a line break', '10%\r100%\r', '100%'],
  ['a shorter redraw, which leaves no remnant', 'a long line\rok\n', 'ok\n'],
  ['a reset after the last redraw', 'done\r\x1b[0m\n', 'done\x1b[0m\n'],
  ['colour that a replaced redraw began', '\x1b[32m1%\r2%\x1b[0m\n', '\x1b[32m2%\x1b[0m\n'],
  ["npm's spinner", '⠙\x1b[1G\x1b[0K⠹\x1b[1G\x1b[0Kadded 3\n', 'added 3\n'],
  ['an erased line', 'working\x1b[2K\rdone\n', 'done\n'],
  ["grep's erase after colour", '\x1b[01;31m\x1b[Khit\x1b[m\x1b[K\n', '\x1b[01;31mhit\x1b[m\n'],
  ['backspaces', 'at 50%\b\b\b100% é\b✓\n', 'at 100% ✓\n'],
  ["a manual page's bold", 'N\bNA\bA _\bx\n', 'NA x\n'],
  ['a move to the far left', '10%\x1b[1000D20%\n', '20%\n'],
  ['a move to the right', 'a\x1b[3Cb\n', 'a   b\n'],
  [
    'titles, links and modes',
    '\x1b]0;title\x07\x1b[?25l\x1b]8;;http://x\x1b\\link\x1b]8;;\x1b\\\x1b(B\x1b=\n',
    'link\n',
  ],
  ['a title that never ends', '\x1b]0;title\nnext\n', '0;title\nnext\n'],
  ['a full-screen program', '\x1b[2J\x1b[Hone\x1b[2;1Htwo', 'one\ntwo'],
  ['CRLF on a pipe', 'a\r\nb\r\n', 'a\r\nb\r\n'],
  ['binary data', 'a\0b\rc\x1b[K\n\rd\b', 'a\0b\rc\x1b[K\n\rd\b'],
])('%s', (_name, written, shown) => {
  for (const size of [1, 2, 3, 1000]) expect(clean(inPieces(asBytes(written), size))).toBe(asBytes(shown))
})

test("a terminal's CRLF becomes a line feed", () => {
  expect(clean(['a\r', '\nb\r\r\n1%\r2%\r\n'], true)).toBe('a\nb\n2%\n')
})

test('of a display of several lines, the first frame and the last are kept', () => {
  const frame = (step) => `a ${step}\nb ${step}\n`
  const redraws = Array.from(
    { length: 500 },
    (_, step) => `\x1b[2K\x1b[1A\x1b[2K\x1b[1A\x1b[2K\x1b[G${frame(step + 1)}`,
  )
  expect(clean([frame(0), ...redraws, 'done\n'])).toBe(`${frame(0)}${frame(500)}done\n`)
})

test('a line that is redrawn from below collapses too', () => {
  const update = (rise, text) => `\x1b[${rise}A\x1b[2K\r${text}\r\x1b[${rise}B`
  const written = ['a 0\nb 0\nc 0\n', update(3, 'a 1'), update(1, 'c 1'), update(3, 'a 2'), 'done\n']
  expect(clean(written)).toBe('a 0\nb 0\nc 0\na 2\nc 1\ndone\n')
})

test('a line too long for a progress bar is let go as it comes, and a CR takes none of it back', () => {
  const cleaner = new Cleaner(false)
  const line = 'x'.repeat(100_000)
  const settled = write(cleaner, line)
  expect(settled.length).toBeGreaterThan(80_000)
  expect(settled + write(cleaner, '\rnext\n')).toBe(`${line}\nnext\n`)
})

test('the result does not depend on the chunking', () => {
  const part = fc.constantFrom(
    ...[
      'text',
      ' ',
      '\n',
      '\n',
      '\r',
      '\r\n',
      '\b',
      '\x07',
      asBytes('é'),
      '\xff',
      '\0',
      '\x1b',
      '[',
      ']',
      '\\',
      '2',
      'm',
    ],
    ...[
      '\x1b[31m',
      '\x1b[0m',
      '\x1b[K',
      '\x1b[2K',
      '\x1b[2A',
      '\x1b[B',
      '\x1b[G',
      '\x1b[3D',
      '\x1b[J',
      '\x1b[H',
      '\x1b]0;',
    ],
    'y'.repeat(9000),
    '\n'.repeat(60),
  )
  const property = fc.property(
    fc.array(part, { maxLength: 40, size: 'max' }),
    fc.array(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 3000 })), { minLength: 1 }),
    fc.boolean(),
    (parts, sizes, terminal) => {
      const text = parts.join('')
      const chunks = []
      for (let at = 0; at < text.length; at += chunks.at(-1).length) {
        chunks.push(text.slice(at, at + sizes[chunks.length % sizes.length]))
      }
      return clean(chunks, terminal) === clean([text], terminal)
    },
  )
  fc.assert(property, { seed: 4, numRuns: 1500 })
})
