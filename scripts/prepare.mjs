// Builds the app before npm packs it, also when `npm install --global` takes it from a Git URL.
//
// For that, npm clones the repository and runs `npm install` in the clone to get the build tools. But the inner npm
// inherits --global. So it installs no tools, moves aside the folder that the outer npm is filling, and links the
// clone in its place, which is deleted a moment later. This script runs just after that, and puts it right.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, renameSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'

const { env } = process

/** @param {string[]} args */
function npm(...args) {
  execFileSync(
    process.execPath,
    [String(env.npm_execpath), ...args, '--global=false', '--location=project', '--prefix=.'],
    {
      stdio: ['ignore', process.stderr, 'inherit'],
    },
  )
}

function repairGlobalInstall() {
  const modules = join(String(env.npm_config_global_prefix), process.platform === 'win32' ? '' : 'lib', 'node_modules')
  const installed = join(modules, 'sotto')
  const movedAside = readdirSync(modules).find((name) => name.startsWith('.sotto-'))
  if (movedAside) {
    unlinkSync(installed)
    renameSync(join(modules, movedAside), installed)
  }

  // What the outer npm unpacked through the link. It is copied last, by when its files have been written to their end.
  const strays = '.unpacked-through-link'
  if (existsSync('node_modules')) renameSync('node_modules', strays)
  npm('ci', '--ignore-scripts', '--include=dev')
  if (existsSync(strays)) cpSync(strays, join(installed, 'node_modules'), { recursive: true })
}

const isInnerNpm = env._PACOTE_NO_PREPARE_ !== undefined
if (isInnerNpm && env.npm_config_global === 'true') repairGlobalInstall()
// The outer npm runs this script once more.
if (!isInnerNpm) npm('run', 'build')
