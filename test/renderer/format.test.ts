import { expect, test } from 'vitest'
import { bytes, count, duration, timeAgo } from '../../src-renderer/ui/format.ts'

test('sizes', () => {
  expect([0, 1023, 1024, 1536, 120.4 * 2 ** 20, 2 ** 30].map(bytes)).toEqual([
    '0 B',
    '1023 B',
    '1 KiB',
    '1.5 KiB',
    '120 MiB',
    '1 GiB',
  ])
})

test('counts', () => {
  expect([count(12_000), count(1, 'line'), count(0, 'match', 'matches')]).toEqual(['12,000', '1 line', '0 matches'])
})

test('durations never round up into the next unit', () => {
  expect([999.9, 59_999, 185_000, 4_800_000].map(duration)).toEqual(['999 ms', '59.9 s', '3 min 5 s', '1 h 20 min'])
})

test('ages, also under a clock that was set back', () => {
  const ages = [-5000, 300_000, 3 * 3_600_000, 86_400_000]
  expect(ages.map((age) => timeAgo(0, age))).toEqual(['just now', '5 min ago', '3 h ago', '1 day ago'])
})
