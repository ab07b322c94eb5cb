// Commands that print a secret, or text that only looks like one, for every way of running a command.
//
//   name    says what it is about
//   run     a bash command that takes no input
//   env     variables to run it with
//   files   files in its folder; a name that starts with ~/ is in the home folder
//   hide    no `window` characters in a row of any of these may come out (8 unless given)
//   keep    these must come out
//   exact   the whole output, trailing white space aside
//   killed  the command's own shell dies of a signal
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { forms } from './leaks/forms.ts'
import { harmless } from './leaks/harmless.ts'
import { literals } from './leaks/literals.ts'
import { shapes } from './leaks/shapes.ts'
import { sources } from './leaks/sources.ts'

export const leakCases = Object.entries({ literals, forms, sources, shapes, harmless }).flatMap(([group, cases]) =>
  Object.entries(cases).map(([name, leakCase]) => ({
    ...{ env: {}, files: {}, hide: [], keep: [], window: 8, killed: false },
    ...leakCase,
    name: `${group}: ${name}`,
  })),
)

export function writeFiles({ files }, { workspace, userHome }) {
  for (const [name, text] of Object.entries(files)) {
    const path = name.startsWith('~/') ? join(userHome, name.slice(2)) : join(workspace, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  }
}

/** Whether `window` characters in a row of `secret` can be read in `output`, across colour and white space. */
export function leaks(secret, output, window = 8) {
  const [wanted, text] = [secret, output].map((each) => stripVTControlCharacters(each).replace(/\s/g, ''))
  const length = Math.min(window, wanted.length)
  return [...wanted.slice(length - 1)].some((_, at) => text.includes(wanted.slice(at, at + length)))
}

/** What is wrong with a case's masked output, stdout and stderr together. It should be nothing. */
export function faultsOf({ hide, keep, exact, window }, masked) {
  const output = masked.replaceAll('\r\n', '\n')
  return [
    ...hide.filter((secret) => leaks(secret, output, window)).map((secret) => `leaked ${secret}`),
    ...(hide.length > 0 && !output.includes('[REDACTED]') ? ['no marker'] : []),
    ...keep.filter((text) => !output.includes(text)).map((text) => `lost ${text}`),
    ...(exact !== undefined && output.trimEnd() !== exact.trimEnd() ? [`expected ${exact}`] : []),
  ].map((fault) => `${fault}\nin: ${output}`)
}
