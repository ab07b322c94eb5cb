import fc from 'fast-check'
import { escapedForms } from '../../src-main/masking/known/escapes.ts'
import { DIGITS, LOWER, UPPER } from '../support/fakes.ts'

export const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 300) }

const ALPHANUMERIC = UPPER + LOWER + DIGITS

/** Without fast-check's liking for edge cases, which would make a key of `AAAA…`. */
export const generated = (minLength, maxLength = minLength, alphabet = ALPHANUMERIC) =>
  fc.noBias(fc.noShrink(fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength, size: 'max' })))

export const knownValue = fc.oneof(
  generated(16, 44),
  generated(4, 11).map((value) => `7${value}`),
  generated(24).map((body) => `acme_live_${body}`),
  fc.tuple(generated(9), generated(1, 2, '&<"\' /+\\$'), generated(9)).map((parts) => parts.join('')),
)

export const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 90 })), {
  minLength: 1,
})

const hex = (value) => Buffer.from(value).toString('hex')

/** One way of writing `value`, by a number. */
export function written(value, choice) {
  const ways = [
    value,
    value + value,
    ...escapedForms(value).slice(choice % 5, (choice % 5) + 3),
    ...['', 'a', 'ab'].map((before) =>
      Buffer.from(`${before}${value}\n`).toString(choice % 2 ? 'base64' : 'base64url'),
    ),
    hex(value),
    hex(value).toUpperCase().replace(/../g, '$&:'),
    hex(value).replace(/../g, '\\x$&'),
  ]
  return ways[choice % ways.length]
}

/** `text` with each of `insertions` put somewhere inside it. */
export function broken(text, insertions) {
  const ordered = insertions.map(([at, what]) => [at % (text.length + 1), what]).sort(([a], [b]) => b - a)
  return ordered.reduce((whole, [at, what]) => whole.slice(0, at) + what + whole.slice(at), text)
}

export const insertions = (...what) =>
  fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.constantFrom(...what)), { maxLength: 4 })
