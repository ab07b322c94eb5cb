// Colour codes are the only escape sequences that an output keeps. The masker sees through them.
import type { Masked } from '../../src-preload/contract/text.ts'
import { stored } from '../masking/masked.ts'

export const ESC = '\x1b'

/** Longer than any real colour code, such as the two 24-bit colours and the styles that fit in 64 characters. */
export const MAX_COLOUR_LENGTH = 67
export const COLOUR_AFTER_ESC = `\\[[0-9;:]{0,${MAX_COLOUR_LENGTH - 3}}m`
export const COLOURS = new RegExp(ESC + COLOUR_AFTER_ESC, 'g')

const RESET = new RegExp(`^${ESC}\\[0*([;m])`)
/** Some programs undo each style by its own code and never reset. Their last few codes are what counts. */
const CODES_IN_FORCE = 8

export function withoutColour(text: string): string {
  return text.includes(ESC) ? text.replace(COLOURS, '') : text
}

/** The colour codes that still apply after `text`. A reset is one of them. */
export function colourAfter(text: string): string {
  const codes = text.match(COLOURS)?.slice(-CODES_IN_FORCE) ?? []
  const reset = codes.findLastIndex((code) => RESET.test(code))
  return codes.slice(Math.max(reset, 0)).join('')
}

const CONTROL_CHARACTERS = /[^\t\n\r -\uffff]/g
const CONTROL_CHARACTERS_OUTSIDE_COLOUR = new RegExp(`(?!${COLOURS.source})[^\\t -\\uffff]`, 'g')
const FIRST_CONTROL_PICTURE = 0x2400

/** Shows the control characters of binary data as their Unicode pictures, such as ␀, so that they act on nothing. */
export function visible(text: Masked, asRow: boolean): Masked {
  const controls = asRow ? CONTROL_CHARACTERS_OUTSIDE_COLOUR : CONTROL_CHARACTERS
  return stored(text.replace(controls, (code) => String.fromCharCode(FIRST_CONTROL_PICTURE + code.charCodeAt(0))))
}
