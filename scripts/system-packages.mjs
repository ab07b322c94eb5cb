// Makes sure that Linux has what the window and the tests need: installs it as root, and otherwise prints the command.
import { execFileSync, spawnSync } from 'node:child_process'

/** Debian and Ubuntu packages, each with a library or program that shows it is there. */
const FOR_THE_WINDOW = {
  'libgtk-3-0': 'libgtk-3.so.0',
  libnss3: 'libnss3.so',
  libgbm1: 'libgbm.so.1',
  libasound2: 'libasound.so.2',
}
const FOR_THE_TESTS = {
  ...FOR_THE_WINDOW,
  'libsecret-1-0': 'libsecret-1.so.0',
  xvfb: 'xvfb-run',
  xauth: 'xauth',
  'gnome-keyring': 'gnome-keyring-daemon',
  dbus: 'dbus-run-session',
  bubblewrap: 'bwrap',
  socat: 'socat',
  zsh: 'zsh',
  fish: 'fish',
  procps: 'ps',
  curl: 'curl',
  git: 'git',
  jq: 'jq',
  xxd: 'xxd',
  bsdextrautils: 'hexdump',
}
const FOR_THE_BENCHMARKS = { ...FOR_THE_TESTS, 'golang-go': 'go', ripgrep: 'rg', zstd: 'zstd' }

const NEEDS = { window: FOR_THE_WINDOW, tests: FOR_THE_TESTS, benchmarks: FOR_THE_BENCHMARKS }

if (process.platform === 'linux') provide(NEEDS[/** @type {keyof typeof NEEDS} */ (process.argv[2])])

/** @param {Record<string, string>} packages */
function provide(packages) {
  const libraries = execFileSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' })
  const missing = Object.entries(packages)
    .filter(([, sign]) => !libraries.includes(`\t${sign} `) && spawnSync('sh', ['-c', 'command -v "$0"', sign]).status)
    .map(([name]) => name)
  if (missing.length === 0) return

  // `satisfy` also finds a package that a later release has renamed, as Ubuntu 24.04 did with libasound2.
  const names = missing.map((name) => (name === 'libasound2' ? "'libasound2t64 | libasound2'" : name)).join(' ')
  const command = `apt-get update && apt-get satisfy -y --no-install-recommends ${names}`
  if (process.getuid?.() !== 0) {
    console.error(`Some system packages are missing. On Debian or Ubuntu, run:\n\n  sudo sh -c "${command}"\n`)
    process.exit(1)
  }
  console.error(`Installing ${missing.join(', ')}…`)
  execFileSync('sh', ['-c', command], {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  })
}
