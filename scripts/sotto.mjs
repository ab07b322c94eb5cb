#!/usr/bin/env node
// The `sotto` command. It runs the command line on Electron's own Node, so that it has the same runtime as the window.
import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { constants } from 'node:os'
import { isatty } from 'node:tty'
import { fileURLToPath } from 'node:url'
import { electronPath } from './runtime.mjs'

const main = fileURLToPath(new URL('../out/main/cli.js', import.meta.url))

try {
  if (!existsSync(main)) throw new Error('This copy has not been built. Run `npm run build` in it.')
  launch(electronPath())
} catch (error) {
  fail(/** @type {Error} */ (error))
}

/** @param {string} electron */
function launch(electron) {
  const child = spawn(electron, [main, ...process.argv.slice(2)], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  })

  // As messages, so that src-main/cli/signals.ts can tell them from a signal that the terminal sent to everyone.
  let interrupted = false
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM']) {
    process.on(signal, () => {
      interrupted ||= signal === 'SIGINT'
      child.send(signal, () => {})
    })
  }

  child.on('error', fail).on('exit', (code, signal) => {
    const status = signal ? 128 + constants.signals[signal] : code
    // A shell ends its script or loop on Ctrl-C only if the command died of the signal itself.
    if (interrupted && status === 128 + constants.signals.SIGINT && (isatty(0) || isatty(2))) {
      process.removeAllListeners('SIGINT').kill(process.pid, 'SIGINT')
    }
    process.exit(status)
  })
}

/** @param {Error} error */
function fail(error) {
  console.error(`sotto: ${error.message}`)
  process.exit(2)
}
