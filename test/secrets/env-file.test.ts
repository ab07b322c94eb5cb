import { execFileSync } from 'node:child_process'
import { parseEnv } from 'node:util'
import { parse } from 'dotenv'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { suitsShell, withKey } from '../../src-main/secrets/env-file.ts'

const set = (text, value = 'new') => withKey(Buffer.from(text), 'KEY', value).toString()

test.each([
  ['an empty file', '', 'KEY=new\n'],
  ['a last line without its end', 'A=1', 'A=1\nKEY=new\n'],
  ['CRLF', 'A=1\r\n\r\n', 'A=1\r\n\r\nKEY=new\r\n'],
  ['CRLF around the key', 'KEY=old\r\nA=1\r\n', 'KEY=new\r\nA=1\r\n'],
  ['a BOM before the key', '\uFEFFKEY=old\n', '\uFEFFKEY=new\n'],
  ['only a BOM', '\uFEFF', '\uFEFFKEY=new\n'],
  ['export, spaces and a comment', '  export KEY = "old" # why\n', '  export KEY = new # why\n'],
  ['an empty value', 'KEY=\nA=1\n', 'KEY=new\nA=1\n'],
  ['an empty value and a comment', 'KEY= # fill in\n', 'KEY=new # fill in\n'],
  ['a bare value with # and spaces', 'KEY=ab#cd ef  \n', 'KEY=new  \n'],
  ['a colon', 'KEY: old\n', 'KEY: new\n'],
  ['a value of many lines', 'KEY="a\nb \\" c"\nA=1\n', 'KEY=new\nA=1\n'],
  ['the key twice', 'KEY=a\nKEY=b\n', 'KEY=new\nKEY=new\n'],
  ['the key in a comment', '# KEY=old\n', '# KEY=old\nKEY=new\n'],
  ['the key inside a value', "A='x\nKEY=y\n'\n", "A='x\nKEY=y\n'\nKEY=new\n"],
  ['keys that are almost the same', 'key=1\nKEY2=2\nMY_KEY=3\n', 'key=1\nKEY2=2\nMY_KEY=3\nKEY=new\n'],
])('%s', (_what, before, after) => {
  expect(set(before)).toBe(after)
})

test('bytes that are not UTF-8 stay as they were', () => {
  const file = Buffer.from('# caf\xe9\nKEY=old\nA=\xa0\xff\n', 'latin1')
  expect(withKey(file, 'KEY', 'é').toString('latin1')).toBe("# caf\xe9\nKEY='\xc3\xa9'\nA=\xa0\xff\n")
})

test.each(['a b', ' padded ', 'a#b', '$HOME $(id) `id`', 'a\\nb', 'say "hi"', "it's", 'two\nlines\n', '$&', 'é✓', '~'])(
  '%j reads back the same in dotenv, Node and a shell',
  (value) => {
    const text = set('A=1\n', value)
    expect(parse(text).KEY).toBe(value)
    expect(parseEnv(text).KEY).toBe(value)
    expect(execFileSync('sh', ['-c', `${text}printf %s "$KEY"`], { encoding: 'utf8' })).toBe(value)
  },
)

test('any value of one line reads back the same, unless it has a single quote and a backtick', () => {
  const values = fc
    .string({ unit: fc.constantFrom(...'ab \t\'"`\\#$=né'), minLength: 1 })
    .filter((value) => ![..."'`"].every((character) => value.includes(character)))
  const check = (value) => {
    expect(parse(set('export A=1\nKEY=old\nB=2\n', value))).toEqual({ A: '1', KEY: value, B: '2' })
  }
  fc.assert(fc.property(values, check), { seed: 1, numRuns: 2000 })
})

test('what the format cannot hold is refused, without the value', () => {
  expect(() => set('', 'a\'b"c`d#e')).toThrow(/^KEY can't be written so that the file reads back the same/)
})

test('a shell reads back every value that is said to suit it', () => {
  const values = fc.string({ unit: fc.constantFrom(..."a ''\"`\\#$n!"), minLength: 1, maxLength: 5 }).filter(suitsShell)
  const check = (value) => {
    expect(execFileSync('sh', ['-c', `${set('', value)}printf %s "$KEY"`], { encoding: 'utf8' })).toBe(value)
  }
  fc.assert(fc.property(values, check), { seed: 1, numRuns: 200 })
})

test.each(["it's $(id)", "it's `id`"])('what a shell would run is refused: %j', (value) => {
  expect(() => set('', value)).toThrow(/^KEY can't be written safely/)
})
