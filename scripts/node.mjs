// Runs a script on Electron's own Node, which is the runtime that ships: `node scripts/node.mjs SCRIPT [ARG…]`.
import { spawnSync } from 'node:child_process'
import { electronPath } from './runtime.mjs'

const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }
process.exit(spawnSync(electronPath(), process.argv.slice(2), { stdio: 'inherit', env }).status ?? 1)
