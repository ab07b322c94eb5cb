import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Masker } from '../masking/masker.ts'
import { replaceFile, unlessMissing } from '../store/files.ts'
import type { Scrubbable } from './scrub.ts'

/** The log files in `folder`. Each is small enough to be masked in one piece. */
export function logFiles(folder: string): Scrubbable {
  async function* masked(masker: Masker): AsyncGenerator<{ path: string; text: string; matches: number }> {
    // Oldest last: a rotation meanwhile moves a file only towards the names that are still to come.
    const names = ((await unlessMissing(readdir(folder))) ?? []).filter((name) => name.endsWith('.log'))
    for (const name of names.sort((a, b) => a.length - b.length || a.localeCompare(b))) {
      const path = join(folder, name)
      const { text, marks } = masker.text((await unlessMissing(readFile(path, 'utf8'))) ?? '')
      yield { path, text, matches: marks.length }
    }
  }

  return {
    async count(masker) {
      let total = 0
      for await (const { matches } of masked(masker)) total += matches
      return total
    },
    async scrub(masker) {
      for await (const { path, text, matches } of masked(masker)) if (matches > 0) await replaceFile(path, text, 0o600)
    },
  }
}
