import fc from 'fast-check'
import { expect, test } from 'vitest'
import { occurrences } from '../../../src-main/tools/files/occurrences.ts'

test('finds what trying every index finds', () => {
  const unit = fc.constantFrom('a', 'b', 'ab'.repeat(20))
  const property = fc.property(
    fc.string({ unit, maxLength: 12 }),
    fc.string({ unit, minLength: 1, maxLength: 3 }),
    (text, needle) => {
      const expected = [...text].flatMap((_, at) => (text.startsWith(needle, at) ? at : []))
      expect([...occurrences(text, needle)]).toEqual(expected)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 1000 })
})
