// Fake secrets are made afresh in every run, so that nothing like a key is ever committed or tuned to.
import { randomInt } from 'node:crypto'

export const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'
export const LOWER = UPPER.toLowerCase()
export const DIGITS = '0123456789'
export const HEX = `${DIGITS}abcdef`

export function random(length, alphabet = UPPER + LOWER + DIGITS) {
  let text = ''
  while (text.length < length) text += alphabet[randomInt(alphabet.length)]
  return text
}
