import { expect, test } from 'vitest'
import { Sieve } from '../../src-main/masking/known/sieve.ts'
import { Scan } from '../../src-main/masking/scan.ts'
import { random } from '../support/fakes.ts'

test('every gram passes, whether it came before or after the filter grew', () => {
  const text = Buffer.from(random(100_000))
  const sieve = new Sieve()
  for (let at = 0; at < text.length; at += 1000) sieve.add(text.subarray(at, at + 1004))

  for (const shift of [0, 1, 2, 3]) {
    const scan = new Scan()
    scan.reserve(text.length)
    scan.end += text.copy(scan.bytes, scan.end, shift, shift + 99_000)
    scan.begin('complete')
    const ends = new Set()
    sieve.search(scan, (_, end) => {
      if (end > scan.from + 4) ends.add(end)
      return 0
    })
    expect(ends.size).toBe(99_000 / 4 - 1)
  }
})
