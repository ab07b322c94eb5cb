// A solid byte is one that no alphabet takes for a gap. A gram is the last five solid bytes, six bits each.
import { HEX_SEPARATOR, MAX_GAP, TEXT_GAP } from './alphabets.ts'

export const GRAM = 5
const CODE_BITS = 6

/** The sieve looks at one gram in every four bytes, so it can't miss a run of eight solid ones. */
export const STRIDE = 4
export const SHORTEST_RUN = GRAM + STRIDE - 1

/**
 * Each of these has a code of its own, so that no word reads as hex. All other bytes share the few that are left.
 * The first is a rare one, because five of it make the gram 0, which the quick filter always lets through.
 */
const DISTINCT = 'JGHIKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz'

/** A step adds bytes to a gram. Its low five bits say how far to shift, and the rest is what comes in. A gap is 0. */
export const BYTE_STEPS = new Int32Array(256).map((_, byte) => {
  const character = String.fromCharCode(byte)
  if (TEXT_GAP.test(character) || HEX_SEPARATOR.test(character)) return 0
  // Hex digits are read in either case.
  const own = DISTINCT.indexOf(/[A-F]/.test(character) ? character.toLowerCase() : character)
  const code = own >= 0 ? own : DISTINCT.length + (byte % ((1 << CODE_BITS) - DISTINCT.length))
  return (code << 5) | CODE_BITS
})

export const isSolid = (byte: number): boolean => BYTE_STEPS[byte] !== 0

/** How many characters in a range of `text` are solid. It stops counting when there are enough for a run. */
export function countSolid(text: string, from: number, to: number): number {
  let count = 0
  for (let at = from; at < to && count < SHORTEST_RUN; at++) if (isSolid(text.charCodeAt(at))) count++
  return count
}

/** The position of the `count`th solid byte before `at`, or of the earliest one that a run could reach back to. */
export function rewind(bytes: Uint8Array, at: number, count: number): number {
  let found = at
  for (let each = at - 1, left = count; left > 0 && each > 0 && found - each <= 2 * MAX_GAP; each--) {
    if (!isSolid(bytes[each] as number)) continue
    found = each
    left--
  }
  return found
}
