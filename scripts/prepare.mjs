// Builds the app before npm packs it, also when `npm install --global` takes it from a Git URL.
//
// For that, npm clones the repository and runs `npm install` in the clone to get the build tools. But that inner npm
// inherits --global. So it installs no tools, and replaces the folder that the outer npm is about to fill with a link
// to the clone, which is deleted a moment later. This script puts both right.
//
// The outer npm must not be unpacking dependencies into that folder meanwhile. It waits only for a package that has
// `bundleDependencies`, which is why package.json names one of the libraries that the build bundles.
import { execFileSync } from 'node:child_process'
import { mkdirSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'

const { env } = process

/** @param {string[]} args */
function npm(...args) {
  const here = ['--global=false', '--location=project', '--prefix=.']
  // Stdout is left to the npm that runs this script, whose caller may be reading it.
  execFileSync(process.execPath, [String(env.npm_execpath), ...args, ...here], { stdio: ['ignore', 2, 2] })
}

const runByInnerNpm = env._PACOTE_NO_PREPARE_ !== undefined
if (!runByInnerNpm) {
  npm('run', 'build')
} else if (env.npm_config_global === 'true') {
  const link = join(
    String(env.npm_config_global_prefix),
    process.platform === 'win32' ? '' : 'lib',
    'node_modules/sotto',
  )
  unlinkSync(link)
  mkdirSync(link)
  npm('ci', '--ignore-scripts', '--include=dev')
}
