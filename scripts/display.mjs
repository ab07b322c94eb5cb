// Runs a Node script with a display, under Xvfb where Linux has none: `node scripts/display.mjs SCRIPT [ARG…]`.
import { spawnSync } from 'node:child_process'

const headless = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY
const args = process.argv.slice(2)
// Two runs that start together would both find the default display number free.
const server = ['-n', String(100 + (process.pid % 10_000)), '-a', '-s', '-screen 0 1600x1000x24']
const { status, error } = headless
  ? spawnSync('xvfb-run', [...server, process.execPath, ...args], { stdio: 'inherit' })
  : spawnSync(process.execPath, args, { stdio: 'inherit' })
if (error) throw error
process.exit(status ?? 1)
