import { random } from '../fakes.ts'

export const token = random(40)
export const pin = `q${random(4, '23456789')}`
export const awkward = `${random(7)}&"${random(3)} '<${random(3)}/+\\$é${random(7)}!`
export const keyLines = Array.from({ length: 7 }, () => random(64))

export const base64 = (text) => Buffer.from(text).toString('base64')
export const base64url = (text) => Buffer.from(text).toString('base64url')
export const hex = (text) => Buffer.from(text).toString('hex')

/** The base64 of `secret` at each alignment, without the characters that its neighbours have a part in. */
export const anyBase64 = (secret) => ['', '.', '..'].map((before) => base64(before + secret).slice(4, -4))

export const pem = (kind, lines = keyLines) => `-----BEGIN ${kind}-----\n${lines.join('\n')}\n-----END ${kind}-----\n`

/** A case that only prints `text`. */
export const printing = (text, more) => ({ files: { 'printed.txt': `${text}\n` }, run: 'cat printed.txt', ...more })
