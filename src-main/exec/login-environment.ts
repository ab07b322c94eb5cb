import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { delimiter } from 'node:path'
import { without } from './environment.ts'
import { platform } from './platform/index.ts'
import { endProcesses } from './processes.ts'

/** Version managers make a login take seconds. One that takes longer is waiting for a key press. */
const LOGIN_TIMEOUT_MS = 10_000

/** These describe the shell that was asked, not the person's set-up. */
const OF_THAT_SHELL = ['_', 'PWD', 'OLDPWD', 'SHLVL', 'PS1', 'SOTTO_HOME']

/** The variables that the person's shell sets at login, which an app started from a dock or menu lacks. */
export async function readLoginEnvironment(env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<NodeJS.ProcessEnv> {
  const fence = randomUUID()
  const [shell, ...args] = platform.printLoginEnvironment?.(env, fence) ?? []
  if (!shell) return {}
  const child = spawn(shell, args, {
    cwd: env.HOME,
    env: without(env, ['ELECTRON_RUN_AS_NODE']),
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  })
  const { promise, resolve, reject } = Promise.withResolvers<string>()
  const giveUp = async (): Promise<void> => {
    if (child.pid && child.exitCode === null) await endProcesses({ roots: [child.pid] })
    reject(new Error(`${shell} did not finish logging in.`))
  }
  const timer = setTimeout(giveUp, LOGIN_TIMEOUT_MS)
  signal.addEventListener('abort', giveUp)

  // Startup files print greetings, and start agents that keep the pipe open, so only the fences can be trusted.
  let printed = ''
  child.on('error', reject).on('close', () => reject(new Error(`${shell} did not print its environment.`)))
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    printed += text
    const [, between, after] = printed.split(`${fence}\n`)
    if (between !== undefined && after !== undefined) resolve(between)
  })
  try {
    const pairs = [...(await promise).matchAll(/([^=\0]+)=([^\0]*)\0/g)].map(([, name, value]) => [name, value])
    return without(Object.fromEntries(pairs), OF_THAT_SHELL)
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', giveUp)
    child.stdout.destroy()
  }
}

/** Started from a terminal, the app has what the person set there on purpose, such as a virtual environment. */
export function mergeEnvironments(own: NodeJS.ProcessEnv, login: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (!login.PATH) return { ...own, ...login }
  const [weak, strong] = own.TERM && own.TERM !== 'linux' ? [login, own] : [own, login]
  const loginFolders = login.PATH.split(delimiter)
  const ownFolders = own.PATH?.split(delimiter) ?? []
  const folders = strong === own ? [...ownFolders, ...loginFolders] : [...loginFolders, ...ownFolders]
  return { ...weak, ...strong, PATH: [...new Set(folders)].join(delimiter) }
}
