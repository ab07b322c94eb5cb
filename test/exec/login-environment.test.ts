import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { mergeEnvironments } from '../../src-main/exec/login-environment.ts'
import { random } from '../support/fakes.ts'
import { tempFolder } from '../support/temp.ts'
import { commandKernel, until } from './support.ts'

function homeWith(file, text) {
  const home = tempFolder()
  mkdirSync(dirname(join(home, file)), { recursive: true })
  writeFileSync(join(home, file), text)
  return home
}

test.each([
  ['/bin/bash', '.bash_profile'],
  ['/bin/zsh', '.zshrc'],
  ['/usr/bin/fish', '.config/fish/config.fish'],
])('commands get what %s sets at login, and its secrets are known', async (SHELL, file) => {
  const startup = `printf 'Welcome=1'\nexport PATH="/opt/mine:$PATH"\nexport TWO="a\nb=c"\nexport MY_TOKEN=${random(20)}\nexport OPENAI_API_KEY=${random(20)}\n`
  const { run, kernel } = await commandKernel({ env: { SHELL, HOME: homeWith(file, startup) } })
  const command = 'echo $PATH | cut -d: -f1; printenv TWO; printenv MY_TOKEN; printenv OPENAI_API_KEY'
  expect((await run(command, {}, { by: 'detached' })).output).toBe('/opt/mine\na\nb=c\n[REDACTED]\n')
  expect(await kernel.commands.environment()).toHaveProperty('OPENAI_API_KEY')
})

test.each(['exit 1', 'exec true', 'read answer'])('a startup file with "%s" stops nothing', async (startup) => {
  const { run } = await commandKernel({ env: { HOME: homeWith('.bash_profile', startup), OWN: 'kept' } })
  expect((await run('echo $OWN')).output).toBe('kept\n')
})

test('the terminal that started the app wins over the login shell, and a dock does not', () => {
  const own = { PATH: '/venv:/bin', EDITOR: 'own' }
  const login = { PATH: '/brew:/bin', EDITOR: 'login' }
  expect(mergeEnvironments(own, login)).toEqual({ PATH: '/brew:/bin:/venv', EDITOR: 'login' })
  expect(mergeEnvironments({ ...own, TERM: 'xterm' }, login)).toMatchObject({ PATH: '/venv:/bin:/brew', EDITOR: 'own' })
})

test('Stop does not wait for a login that is slow, and the command never runs', async () => {
  const HOME = homeWith('.bash_profile', 'until [ -e ~/go ]; do sleep 0.01; done; export LOGIN=ended')
  const { call, stop, kernel, workspace } = await commandKernel({ env: { HOME } })
  const plan = vi.spyOn(kernel.commands, 'plan')
  const calling = call('run_command', { command: 'touch ran' })
  await until(() => expect(plan).toHaveBeenCalled())
  stop()
  expect((await calling).status).toBe('stopped')
  writeFileSync(join(HOME, 'go'), '')
  expect(await kernel.commands.environment()).toHaveProperty('LOGIN', 'ended')
  expect(existsSync(join(workspace, 'ran'))).toBe(false)
})
