import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { HEX, random } from '../../support/fakes.ts'

/** Values of the kinds that people have: tokens with a shared prefix, hex keys, and passwords. */
export function knownValues(count) {
  const kinds = [
    () => random(40),
    () => `ghp_${random(36)}`,
    () => random(32, HEX),
    () => random(20),
    () => `sk-proj-${random(56)}`,
  ]
  return Array.from({ length: count }, (_, at) => kinds[at % kinds.length]())
}

/** `text` with one of `values` in every `spacing` bytes. */
export function planted(text, values, spacing) {
  const copy = Buffer.from(text)
  for (let at = spacing >> 1, turn = 0; at + 200 < copy.length; at += spacing)
    copy.write(` ${values[turn++ % values.length]} `, at)
  return copy
}

const lines = (size, line) => Buffer.alloc(size, Array.from({ length: 20_000 }, (_, at) => `${line(at)}\n`).join(''))

export function awkwardTexts(mixed, values) {
  const size = mixed.length
  const words = mixed.toString('latin1', 0, size / 2)
  const minified = createRequire(import.meta.url).resolve('jsonata/jsonata.min.js')
  return {
    'coloured output': Buffer.alloc(size, words.replace(/\b[a-z]{6,}\b/g, '\x1b[1;32m$&\x1b[0m'), 'latin1'),
    'a secret on every line': lines(
      size,
      (at) => `2031-05-06T07:08:09Z INFO request ${at} signed with ${values[at % values.length]} took ${at % 97} ms`,
    ),
    'base64 blobs': Buffer.from(randomBytes(size).toString('base64').replace(/.{76}/g, '$&\n')).subarray(0, size),
    'minified code': Buffer.alloc(size, readFileSync(minified)),
    'numbers and hashes': lines(size, (at) => `${at * 7919} ${random(40, HEX)}`),
  }
}

/** Texts that keep the masker deciding, each as a function of its size. */
export function hostileTexts([value]) {
  const repeating =
    (piece, start = '') =>
    (size) =>
      Buffer.concat([Buffer.from(start), Buffer.alloc(size, piece)])
  return {
    'near-matches': repeating(`${value.slice(0, 11)} `),
    'one endless line': repeating('a'),
    'an endless escape sequence': repeating('1;', `${value.slice(0, 9)}\x1b[`),
    'endless escape sequences': repeating('\x1b[0m', value.slice(0, 9)),
    'an endless gap': repeating(' ', value.slice(0, 9)),
    'an endless token': repeating(random(61), 'ghp_'),
    'an endless private key': repeating(`${random(64)}\n`, '-----BEGIN PRIVATE KEY-----\n'),
    'endless names': repeating('token='),
    'endless prefixes': repeating('sk-eyJ-'),
    'endless URLs': repeating('a://b:c'),
  }
}
