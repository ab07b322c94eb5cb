// Builds the desktop app for this system into dist/: a folder, and with `--installers` the installers too.
import { execFileSync } from 'node:child_process'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'electron-builder'
import { electronPath } from './runtime.mjs'

const { installers } = parseArgs({ options: { installers: { type: 'boolean' } } }).values

/** The npm package depends on Electron, which electron-builder refuses, so it gets a copy that does not. */
function stage() {
  rmSync('dist', { recursive: true, force: true })
  const { bin, files, scripts, devDependencies, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'))
  delete manifest.dependencies.electron
  const query = Object.keys(manifest.dependencies).map((name) => `:root > [name="${name}"], :root > [name="${name}"] *`)
  /** @type {{ location: string }[]} */
  const modules = JSON.parse(
    execFileSync(process.execPath, [String(process.env.npm_execpath), 'query', query.join(', ')], { encoding: 'utf8' }),
  )
  for (const path of ['out', 'resources', ...modules.map(({ location }) => location)]) {
    cpSync(path, join('dist/app', path), { recursive: true })
  }
  writeFileSync('dist/app/package.json', JSON.stringify(manifest, null, 2))
}

/**
 * Runs between packing and flipping the fuses, because Playwright needs the inspector that they turn off.
 * @param {import('electron-builder').AfterPackContext} context
 */
function smokeTest({ appOutDir }) {
  const executables = { darwin: 'Sotto.app/Contents/MacOS/Sotto', win32: 'Sotto.exe' }
  const executable = executables[/** @type {keyof typeof executables} */ (process.platform)] ?? 'sotto'
  execFileSync(
    process.execPath,
    ['scripts/node.mjs', 'node_modules/@playwright/test/cli.js', 'test', '-c', 'test/package'],
    {
      stdio: 'inherit',
      env: { ...process.env, SOTTO_PACKAGED: join(appOutDir, executable) },
    },
  )
}

const electronVersion = execFileSync(electronPath(), ['-p', 'process.versions.electron'], {
  encoding: 'utf8',
  env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
}).trim()

stage()
await build({
  dir: !installers,
  publish: 'never',
  config: {
    electronDist: resolve(electronPath(), process.platform === 'darwin' ? '../../../..' : '..'),
    electronVersion,
    afterPack: smokeTest,
  },
})
rmSync('dist/app', { recursive: true })
