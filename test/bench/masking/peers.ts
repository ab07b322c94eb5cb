import { execFileSync, spawnSync } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { join } from 'node:path'

/** Runs a filter over a file, and throws its output away. */
export function filter([program, ...args], input, options = {}) {
  const stdin = openSync(input, 'r')
  const start = performance.now()
  const { status, stderr, error } = spawnSync(program, args, { stdio: [stdin, 'ignore', 'pipe'], ...options })
  const ms = performance.now() - start
  closeSync(stdin)
  if (status !== 0) throw error ?? new Error(`${program} failed: ${stderr}`)
  return { ms, stderr: String(stderr) }
}

export function buildPeers(folder) {
  const replacer = join(folder, 'replacer')
  execFileSync('go', ['build', '-o', replacer, join(import.meta.dirname, 'replacer.go')])
  return {
    go: (valuesFile) => [replacer, valuesFile],
    rg: (valuesFile) => ['rg', '--text', '-F', '-f', valuesFile, '--passthru', '-r', '[REDACTED]'],
  }
}
