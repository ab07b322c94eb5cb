// What Linux and macOS share: the scripts that drive bash and zsh.
import { randomUUID } from 'node:crypto'
import { openSync, rmSync } from 'node:fs'
import { Socket } from 'node:net'
import { userInfo } from 'node:os'
import { basename, join } from 'node:path'
import type { Channel, Dialect, Script, TerminalState } from './platform.ts'
import { ask, findProgram } from './programs.ts'

/** Every control character is escaped, so that any text is one word on one line. */
export function quote(text: string): string {
  const escaped = text.replace(
    /[\\'!]|[^ -~\x80-\uffff]/g,
    (each) => `\\x${each.charCodeAt(0).toString(16).padStart(2, '0')}`,
  )
  return `$'${escaped}'`
}

export async function makePipes(paths: string[]): Promise<void> {
  await ask('mkfifo', ['-m', '600', ...paths])
}

/** `option` is how this system's stty names a device. */
export async function terminalModes(option: string, device: string): Promise<Omit<TerminalState, 'reading'>> {
  const modes = (await ask('stty', [option, device, '-a'])).split(/\s+/)
  return { echo: modes.includes('echo'), lines: modes.includes('icanon') }
}

/** A new name for a pipe, by which the watchdog knows it as this process's. */
export const pipePath = (folder: string): string => join(folder, `${process.pid}-${randomUUID()}.pipe`)

/** `list` prints the ids of the processes that carry the tag `$1`. The second round gets what the first saw starting. */
export function watchdog(list: string, tag: string): string[] {
  const script = `read -r _; for round in 1 2; do for pid in $(${list}); do kill -9 "-$pid" "$pid"; done; done
    [ -z "$PIPES" ] || rm -f -- "$PIPES/${process.pid}"-*.pipe
    [ -z "$SCRATCH" ] || rm -rf -- "$SCRATCH"`
  return ['/bin/sh', '-c', script, 'sotto-watchdog', tag]
}

const isZsh = (shell: string): boolean => basename(shell) === 'zsh'
const loginShell = (env: NodeJS.ProcessEnv): string => env.SHELL || userInfo().shell || '/bin/sh'

/** Startup files are left out: they have had their say in the login environment, and would bring the model keys back. */
const withoutStartupFiles = (shell: string): string[] => (isZsh(shell) ? [shell, '-f'] : [shell, '--norc'])

const exports = ({ variables }: Script): string[] =>
  Object.entries(variables).map(([name, value]) => `\\export ${name}=${quote(value)}`)

/** It has no quotes, so a shell that is interrupted halfway through reading it is not left inside a string. */
const print = (marker: string, number = ''): string =>
  `\\builtin printf \\\\033${marker.replace(';', '\\;')}%s\\\\007 ${number} >&9`

/** Under `set -e` a failure would end the shell. This turns it into an interrupt, which ends only the command. */
const ON_FAILURE =
  'if [[ -o errexit && $((BASH_SUBSHELL + ZSH_SUBSHELL)) == 0 ]]; then set +e; __sotto_status=$__sotto_failed; kill -INT $$; fi'

/**
 * A script comes through stdin, since an argument is limited to 128 KiB and shows in everyone's `ps`. The trap makes a
 * shell that is told to end wait for the program that it is running.
 */
const RUN_STDIN = `IFS= read -rd '' __sotto; exec </dev/null; trap 'exit 143' TERM; eval "$__sotto"`

export const posix: Dialect = {
  shell(env) {
    const login = loginShell(env)
    const name = basename(login)
    const own = (name === 'bash' || name === 'zsh') && findProgram(login, '/')
    if (own) return { name, path: own }
    return { name: 'bash', path: findProgram('bash') ?? 'bash' }
  },

  // fish reads this line the same way.
  printLoginEnvironment: (env, fence) => [
    loginShell(env),
    '-l',
    '-i',
    '-c',
    `echo ${fence}; /usr/bin/env -0; echo ${fence}`,
  ],

  oneShot: (shell, script) => ({
    argv: [...withoutStartupFiles(shell), '-c', RUN_STDIN],
    input: [...exports(script), `eval ${quote(script.command)}`].join('; '),
  }),

  holdTerminal: (argv, marker) => [
    '/bin/sh',
    '-c',
    // Its own stderr is closed off, or it would add "Killed" to the output.
    `trap : HUP INT QUIT TERM; exec 9>&2 2>/dev/null; (exec "$@" 2>&9 9>&-); status=$?; trap - HUP; trap '' TTOU
     printf '\\033${marker}%s\\007' $status && kill -STOP $$`,
    'sotto',
    ...argv,
  ],

  async openChannel(folder): Promise<Channel> {
    const path = pipePath(folder)
    await makePipes([path])
    // Opening both ends doesn't wait for the shell.
    const writer = new Socket({ fd: openSync(path, 'r+'), readable: false })
    return { path, writer, seal: () => rmSync(path, { force: true }) }
  },

  // The shell is interactive, since only such a one outlives an interrupt or an unset variable. Its prompts go nowhere,
  // and descriptor 9 keeps the terminal for the commands.
  async persistent(shell, channel, confine) {
    const options = isZsh(shell)
      ? ['+o', 'zle', '+o', 'promptsp', '+o', 'promptcr', '+o', 'banghist', '+o', 'notify', '-i', '-s']
      : ['--noediting', '+o', 'history', '+H', '-i']
    const quiet = [
      '/bin/sh',
      '-c',
      'exec "$@" 9>&1 >/dev/null 2>&1',
      'sotto',
      ...withoutStartupFiles(shell),
      ...options,
    ]
    return ['/bin/sh', '-c', 'exec "$@" <"$0"', channel, ...(await confine(quiet))]
  },

  setUp: (shell) =>
    isZsh(shell)
      ? `unset HISTFILE TMOUT; BASH_SUBSHELL=0; TRAPZERR() { __sotto_failed=$?; ${ON_FAILURE}; }`
      : `unset HISTFILE TMOUT; ZSH_SUBSHELL=0; set -E; trap ${quote(`__sotto_failed=$?; ${ON_FAILURE}`)} ERR`,

  begin(script, marker, { cwd, discardInput }) {
    const names = Object.keys(script.variables).join(' ')
    const stty = findProgram('stty')
    const prepare = [
      '\\set +e',
      `\\eval "\${__sotto_undo-}"`,
      '\\unset __sotto_status',
      `__sotto_undo="\\\\unset ${names}; $(\\typeset -p ${names})"`,
      ...exports(script),
      ...(discardInput ? [`${stty} -icanon min 0 time 0 <&9`, `${findProgram('cat')} <&9`] : []),
      // Without output processing, the bytes arrive as they were written.
      `${stty} sane -opost -ixon -echoctl <&9`,
      `__sotto=${quote(cwd ? `\\builtin cd -- ${quote(cwd)} && \\eval ${quote(script.command)}` : script.command)}`,
    ]
    return `${prepare.join('\n')}\n${print(marker)}; \\eval "$__sotto" <&9 >&9 2>&9 9>&-\n`
  },

  end: (marker) => `${print(marker, `\${__sotto_status-$?}`)}\n`,
}
