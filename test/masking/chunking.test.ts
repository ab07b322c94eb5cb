import fc from 'fast-check'
import { expect, test } from 'vitest'
import { leakCases, leaks } from '../support/leak-cases.ts'
import { broken, chunkSizes, generated, insertions, knownValue, RUNS, written } from './arbitraries.ts'
import { maskerOf, maskInChunks } from './helpers.ts'
import { referenceMask, withoutColour } from './reference.ts'

const latin1 = { encoding: 'latin1' }
const values = fc.array(knownValue, { minLength: 1, maxLength: 3 })

/** Some form of one of the values, whole or in part, broken up here and there, and then some other text. */
const piece = (breaks, between) =>
  fc.record({
    which: fc.nat(),
    form: fc.noBias(fc.nat(999)),
    part: fc.option(fc.noBias(fc.tuple(fc.nat(20), fc.nat(60))), { freq: 2 }),
    breaks,
    between,
  })

function textOf(known, pieces) {
  const write = ({ which, form, part, breaks, between }) => {
    const whole = written(known[which % known.length], form)
    return broken(part ? whole.slice(part[0], part[0] + part[1]) : whole, breaks) + between
  }
  return pieces.map(write).join('')
}

test('any chunking gives the bytes of the plain reference, in every form', () => {
  const breaks = insertions('\n', '\r\n', '\t', '\x1b[31m', '\x1b[0m')
  const pieces = fc.array(piece(breaks, fc.constantFrom('.', '. ', '.\n', '=!', '?some text;')), { maxLength: 4 })
  const property = fc.property(values, pieces, chunkSizes, (known, parts, sizes) => {
    const text = textOf(known, parts)
    const masked = maskInChunks(maskerOf(known, { shapes: false }), text, sizes, latin1)
    expect(withoutColour(masked)).toBe(withoutColour(referenceMask(known, text)))
  })
  fc.assert(property, RUNS)
})

const NOISE = [
  ...[
    '\n',
    '\r',
    ' ',
    '  ',
    '\\',
    '\\n',
    '"',
    '0',
    '0x',
    '|',
    ' |\n| ',
    '\n  12\t',
    '\n00000010: ',
    '\0',
    '\xff',
    '\xe2\x94',
  ],
  ...['\x1b', '\x1b[', '\x1b[1;31m', '\x1b[K', '\x1b]0;', '\x07', '\x1b\\', '\x1b(B', '=', ':', '@', '-----', '.'],
]
const noise = fc.array(fc.constantFrom(...NOISE), { maxLength: 4 }).map((parts) => parts.join(''))

test('chunking changes nothing among escape sequences, borders and stray bytes, complete or not', () => {
  const pieces = fc.array(piece(insertions(...NOISE), noise), { maxLength: 4 })
  const property = fc.property(values, pieces, chunkSizes, fc.boolean(), (known, parts, sizes, complete) => {
    const masker = maskerOf(known)
    const mask = (each) => maskInChunks(masker, textOf(known, parts), each, { ...latin1, complete })
    expect(mask(sizes)).toBe(mask([Infinity]))
  })
  fc.assert(property, RUNS)
})

test('chunking changes neither the text nor the held values of damaged shapes', () => {
  const masker = maskerOf([])
  const texts = leakCases.flatMap(({ name, files }) => (/^(shapes|harmless)/.test(name) ? Object.values(files) : []))
  const damaged = fc.tuple(fc.constantFrom(...texts), insertions(...NOISE), fc.nat(999), fc.boolean())
  const property = fc.property(
    fc.array(damaged, { maxLength: 3 }),
    chunkSizes,
    fc.boolean(),
    (parts, sizes, complete) => {
      const text = parts.map(([each, breaks, at, cut]) => broken(cut ? each.slice(0, at % each.length) : each, breaks))
      const mask = (each) => {
        const held = []
        const hold = (value, label) => held.push(value) && label
        return [maskInChunks(masker, text.join(''), each, { ...latin1, complete, hold }), held]
      }
      expect(mask(sizes)).toEqual(mask([Infinity]))
    },
  )
  fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 5 })
})

test('no planted value comes out, whatever stands around it and whichever sequences split it', () => {
  const sequences = insertions('\x1b[1;31m', '\x1b[K', '\x1b(B', '\x1b]8;;file:///a\x1b\\', '\x1b]0;title\x07')
  const bytes = fc.uint8Array({ maxLength: 20 }).map((each) => Buffer.from(each).toString('latin1'))
  const around = fc.oneof(noise, bytes)
  const property = fc.property(
    generated(8, 40),
    around,
    sequences,
    around,
    chunkSizes,
    (value, before, breaks, after, sizes) => {
      // A line break ends any sequence that the noise has left open.
      const text = `${before}${value}${after}\n${broken(value, breaks)}${after}`
      const masked = maskInChunks(maskerOf([value]), text, sizes, latin1)
      expect(masked).not.toContain(value.slice(0, 8))
      expect(leaks(value, masked)).toBe(false)
    },
  )
  fc.assert(property, RUNS)
})
