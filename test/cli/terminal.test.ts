// `sotto run` as a person meets it: in a terminal, with a keyboard.
import { expect, test } from 'vitest'
import { openTerminal } from '../../src-main/exec/terminal.ts'
import { commandLine, eventually } from '../support/cli.ts'

async function inTerminal(script) {
  const { env, workspace } = commandLine()
  let screen = ''
  const onData = (bytes) => {
    screen += bytes
  }
  const argv = ['bash', '-c', script]
  const terminal = await openTerminal({ argv, env, cwd: workspace, cols: 91, rows: 33, onData })
  return { terminal, screen: () => screen, until: (text) => eventually(() => expect(screen).toMatch(text)) }
}

test('a command can prompt on /dev/tty, and the id of its output is told', async () => {
  const { terminal, until } = await inTerminal(`$SOTTO run -- sh -c 'printf "Name? "; read x </dev/tty; echo "hi $x"'`)
  await until('Name? ')
  terminal.write('you\r')
  await until(/hi you.*sotto: retained as out_\w+/s)
  expect(await terminal.exited).toBe(0)
})

test('Ctrl-C also ends the script around the command', async () => {
  const { terminal, until, screen } = await inTerminal(`$SOTTO run -- sh -c 'echo ready; exec sleep 600'; echo next`)
  await until('ready')
  terminal.write('\x03')
  expect(await terminal.exited).toBe(130)
  expect(screen()).not.toContain('next')
})

test('--pty follows the size of the terminal, passes keys on, and restores the terminal', async () => {
  const inner = `trap "stty size" WINCH; trap "exit 9" INT; stty size; while :; do sleep 0.05; done`
  const { terminal, until } = await inTerminal(
    `before=$(stty -g); $SOTTO run --pty -- sh -c '${inner}'; echo "status $?"; [ "$before" = "$(stty -g)" ]`,
  )
  await until('33 91\r\n')
  terminal.resize(70, 20)
  await until('20 70\r\n')
  terminal.write('\x03')
  await until('status 9')
  expect(await terminal.exited).toBe(0)
})
