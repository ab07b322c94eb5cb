// A real gnome-keyring on a session bus of its own, in a folder of its own.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect } from '@playwright/test'

/** It has no service folders, so nothing starts by itself: no second daemon, and no prompt to unlock. */
const busConfig = (address) => `<busconfig>
  <type>session</type>
  <listen>${address}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`

/** Starts an unlocked keyring. Launch the app with its `env` and `args`. */
export async function startKeyring() {
  const folder = mkdtempSync(join(tmpdir(), 'sotto-keyring-'))
  const address = `unix:path=${join(folder, 'bus')}`
  const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, DBUS_SESSION_BUS_ADDRESS: address }
  const children = []
  const start = (program, ...args) => children[children.push(spawn(program, args, { env })) - 1]
  const send = (...args) => promisify(execFile)('dbus-send', ['--print-reply', ...args], { env })
  const callService = (method, argument) =>
    send(
      '--dest=org.freedesktop.secrets',
      '/org/freedesktop/secrets',
      `org.freedesktop.Secret.Service.${method}`,
      argument,
    )

  mkdirSync(join(folder, '.local/share'), { recursive: true })
  writeFileSync(join(folder, 'bus.conf'), busConfig(address))
  await once(start('dbus-daemon', `--config-file=${join(folder, 'bus.conf')}`, '--print-address').stdout, 'data')
  start('gnome-keyring-daemon', '--foreground', '--unlock', '--components=secrets').stdin.end('password')
  await expect(async () => {
    expect((await callService('ReadAlias', 'string:default')).stdout).toContain('/collection/login')
  }).toPass({ intervals: [50] })

  return {
    env: { DBUS_SESSION_BUS_ADDRESS: address },
    args: ['--password-store=gnome-libsecret'],
    lock: () => callService('Lock', 'array:objpath:/org/freedesktop/secrets/collection/login'),
    async close() {
      const running = children.filter((child) => child.exitCode === null)
      await Promise.all(running.map((child) => child.kill() && once(child, 'exit')))
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
