// Runs a Node script with a display, under Xvfb where Linux has none: `node scripts/display.mjs SCRIPT [ARG…]`.
import { spawnSync } from 'node:child_process'

const headless = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY
const args = process.argv.slice(2)
const { status, error } = headless
  ? spawnSync('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', process.execPath, ...args], { stdio: 'inherit' })
  : spawnSync(process.execPath, args, { stdio: 'inherit' })
if (error) throw error
process.exit(status ?? 1)
