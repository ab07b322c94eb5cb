import fc from 'fast-check'
import { expect, test } from 'vitest'
import { requiredTexts } from '../../../src-main/tools/files/literals.ts'

test.each([
  ['needle', ['needle']],
  ['\\bfunction\\s+\\w+\\(', ['function']],
  ['colou?r|a\\.b', ['colo', 'a.b']],
  ['get(User|Account)?Name', ['Name']],
  ['(?i)\\b(?:TODO|(?P<name>FIXME))\\b', ['TODO', 'FIXME']],
  ['[a|b]xy\\p{Greek}\\x41', ['xy']],
  ['\\d+', undefined],
  ['one|', undefined],
  ['redact', undefined],
  ['(?x) x y', undefined],
  ['[[:alpha:]xyz]', undefined],
])('%s requires %j', (pattern, texts) => {
  expect(requiredTexts(pattern)).toEqual(texts)
})

test('a file whose masked text matches holds one of the texts, whatever its secret is', () => {
  const pieces = [
    'x',
    'y',
    'D',
    'E',
    '\\[',
    '\\]',
    '.',
    '|',
    'x?',
    'y*',
    'D+',
    '(x|E)',
    '(xy)?',
    '(?:x|yy)',
    '(x(y|D))',
    '(y|)',
    '[^x]',
    'x{0,2}',
    '\\B',
    '$',
  ]
  const pattern = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((all) => all.join(''))
  const side = fc.string({ unit: fc.constantFrom('x', 'y'), maxLength: 3 })
  const property = fc.property(pattern, side, side, (source, before, after) => {
    const texts = requiredTexts(source)
    fc.pre(texts !== undefined && new RegExp(source).test(`${before}[REDACTED]${after}`))
    expect(texts.some((text) => `${before}~${after}`.includes(text))).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 2000 })
})
