import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toBlocks, withEntry } from '../../src-renderer/chat/transcript/blocks.ts'

const entriesUpTo = (count) => Array.from({ length: count }, (_, at) => ({ id: 10 + at * 2, version: 0 }))

test('blocks hold the same entries as a plain list, whatever is added or replaced', () => {
  fc.assert(
    fc.property(fc.nat(70), fc.array(fc.nat(100), { size: 'large' }), (loaded, changes) => {
      const list = entriesUpTo(loaded)
      let blocks = toBlocks(list)
      for (const [version, place] of changes.entries()) {
        const at = Math.min(place, list.length)
        list[at] = { id: 10 + at * 2, version }
        blocks = withEntry(blocks, list[at])
      }
      expect(blocks.flat()).toEqual(list)
    }),
    { seed: 1, numRuns: 50 },
  )
})

test('a change replaces only its own block', () => {
  const before = toBlocks(entriesUpTo(60))
  const after = withEntry(before, { id: before[1][3].id, version: 1 })
  expect(after.map((block, at) => block === before[at])).toEqual([true, false, true])
})

test('an entry from before the loaded ones is left out', () => {
  const blocks = toBlocks(entriesUpTo(5))
  expect(withEntry(blocks, { id: 3 })).toBe(blocks)
})
