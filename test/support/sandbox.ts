import { spawnSync } from 'node:child_process'

function findObstacle() {
  if (process.platform !== 'linux') return process.platform === 'darwin' ? undefined : 'this system has none'
  const trial = spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'], {
    encoding: 'utf8',
  })
  return trial.status === 0 ? undefined : (trial.error?.message ?? trial.stderr.trim())
}

/** Why this machine can have no sandbox, as in most containers. It is found without Sotto, so no fault can hide behind it. */
export const noSandbox = findObstacle()
if (noSandbox) console.warn(`The tests of the sandbox are skipped: ${noSandbox}`)
