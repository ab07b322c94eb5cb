// Real text for the benchmarks, gathered from the machine that runs them.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export const MiB = 1024 * 1024

const modules = join(import.meta.dirname, '../../node_modules/')

function filesUnder(folder, pattern) {
  if (!existsSync(folder)) return []
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
}

function upTo(size, paths) {
  const parts = []
  for (let total = 0, at = 0; total < size && at < paths.length; at++) {
    parts.push(readFileSync(paths[at]))
    total += parts.at(-1).length
  }
  return Buffer.concat(parts).subarray(0, size)
}

/** `size` bytes of package logs, a file listing, C headers, documentation and source, repeated if there is too little. */
export function mixedText(size) {
  const share = Math.min(size, 128 * MiB) / 4
  const sample = Buffer.concat([
    upTo(share / 2, filesUnder('/var/log', /^(dpkg|alternatives|history)\.log$/)),
    Buffer.from(`${filesUnder(modules, /./).join('\n')}\n`).subarray(0, share / 2),
    upTo(share, filesUnder('/usr/include', /\.h$/)),
    upTo(share, filesUnder(modules, /\.mdx?$/)),
    upTo(share, filesUnder(modules, /(?<!\.d)\.ts$/)),
  ])
  return Buffer.alloc(size, sample)
}
