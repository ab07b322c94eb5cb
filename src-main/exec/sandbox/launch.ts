// The scripts on either side of the runtime's own command line.
import { quote } from '../platform/posix.ts'
import { findProgram } from '../platform/programs.ts'
import { helperScript } from './loopback.ts'

/** A child on pipes can inherit node-pty's terminals, among them those of shells outside the sandbox. */
const CLOSE_INHERITED = `for fd in /dev/fd/*; do fd=\${fd##*/}; ((fd > 2)) && eval "exec $fd>&-"; done`

const program = (name: string): string => quote(findProgram(name) ?? name)

/** What the sandbox runs. With `orders`, the loopback helper goes first. */
export function inside(argv: string[], variables: Record<string, string>, orders: string | undefined): string {
  const helper = orders ? `( (${helperScript(program('socat'))}) <&8 >/dev/null 2>&1 & ); exec 8<&-; ` : ''
  const assignments = Object.entries(variables).map((pair) => pair.join('='))
  return `${helper}exec ${['/usr/bin/env', ...assignments, ...argv].map(quote).join(' ')}`
}

/** What starts the sandbox. `orders` is a named pipe, which it opens while it still can. */
export function outside(wrapped: string, orders: string | undefined): string[] {
  const open = orders ? `exec 8<${quote(orders)}; ${program('rm')} ${quote(orders)}; ` : ''
  // A new session keeps a command from typing into the terminal that it was started from. Ours have no terminal, or one
  // of their own, which Ctrl-C and password prompts need.
  const start = wrapped.replace(' --new-session ', ' ')
  // -p keeps bash from running BASH_ENV, which may lie in the workspace.
  return [findProgram('bash') ?? 'bash', '--norc', '-p', '-c', `${CLOSE_INHERITED}; ${open}${start}`]
}
