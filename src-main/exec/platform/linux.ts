import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { TAG_VARIABLE } from '../tags.ts'
import type { Listeners, Platform, ProcessInfo, TerminalState } from './platform.ts'
import { makePipes, posix, terminalModes, watchdog } from './posix.ts'
import { findProgram, signal } from './programs.ts'

/** The numbers of read(2), and of the select, poll and epoll calls. arm64 uses the table of all newer processors. */
const SYSCALLS =
  process.arch === 'x64' ? { read: 0, waits: [7, 23, 232, 270, 271, 281, 441] } : { read: 63, waits: [22, 72, 73, 441] }

/** A process can end, or belong to another user, at any step of looking at it. */
function orNothing<T>(look: () => T): T | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}

const read = (path: string): string | undefined => orNothing(() => readFileSync(path, 'latin1'))

/** The fields of proc_pid_stat(5) that follow the name, which may itself hold spaces and brackets. */
function statOf(pid: string): string[] {
  const stat = read(`/proc/${pid}/stat`) ?? ''
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ')
}

const STARTED = 19

async function processes(tag?: string): Promise<ProcessInfo[]> {
  const ownStart = Number(statOf('self')[STARTED])
  return readdirSync('/proc').flatMap((name) => {
    const stat = /^\d/.test(name) ? statOf(name) : []
    // What is older than Sotto can't have come from it, and a zombie has ended already.
    if (!(Number(stat[STARTED]) >= ownStart) || stat[0] === 'Z') return []
    const [, parent = 0, group, session, , foreground] = stat.map(Number)
    const tagged = tag !== undefined && (read(`/proc/${name}/environ`) ?? '').includes(`${TAG_VARIABLE}=${tag}`)
    return { pid: Number(name), parent, group, session, foreground, tagged }
  })
}

function threadIsReading(thread: string, keyboards: number[]): TerminalState['reading'] {
  const syscall = read(`${thread}/syscall`)
  if (syscall === undefined) return 'maybe'
  const [number = -1, descriptor] = syscall.split(' ').map(Number)
  if (number !== SYSCALLS.read) return SYSCALLS.waits.includes(number) ? 'maybe' : 'no'
  return orNothing(() => keyboards.includes(statSync(`${thread}/fd/${descriptor}`).rdev)) ? 'yes' : 'no'
}

async function terminalState(device: string, foreground: () => Promise<number[]>): Promise<TerminalState> {
  const keyboards = [device, '/dev/tty'].map((path) => statSync(path).rdev)
  const answers = (await foreground()).flatMap((pid) => {
    const threads = orNothing(() => readdirSync(`/proc/${pid}/task`)) ?? []
    return threads.map((thread) => threadIsReading(`/proc/${pid}/task/${thread}`, keyboards))
  })
  const reading = (['yes', 'maybe'] as const).find((answer) => answers.includes(answer)) ?? 'no'
  return reading === 'no' ? { reading, echo: true, lines: true } : { reading, ...(await terminalModes('-F', device)) }
}

/** A row of /proc/net/tcp or tcp6 in the state LISTEN, on every address or on 127.0.0.1 or ::1. */
const LISTENING = /^ *\d+: (0+|0100007F|0+1000000|0+FFFF00000100007F):(\w{4}) \S+ 0A /gm

async function listenersOf(pid: number): Promise<Listeners> {
  // The kernel walks a large table to make these, so they are read off the main thread.
  const tables = ['tcp6', 'tcp'].map((name) => readFile(`/proc/${pid}/net/${name}`, 'latin1').catch(() => ''))
  const rows = [...(await Promise.all(tables)).join('').matchAll(LISTENING)]
  return new Map(
    rows.map(([, address = '', port]) => [Number(`0x${port}`), /^.{8}$|7F$/.test(address) ? '127.0.0.1' : '[::1]']),
  )
}

function watchListeners(tag: string): () => Promise<Listeners | undefined> {
  const networkOf = (pid: number): string | undefined => orNothing(() => readlinkSync(`/proc/${pid}/ns/net`))
  const isInside = (pid: number): boolean => ![undefined, networkOf(process.pid)].includes(networkOf(pid))
  let inside: number | undefined
  return async () => {
    if (!inside || !isInside(inside))
      inside = (await processes(tag)).find(({ pid, tagged }) => tagged && isInside(pid))?.pid
    return inside ? listenersOf(inside) : undefined
  }
}

/** The tagged processes, and all in the sessions that they lead. */
const LIST_TAGGED = `for pid in $(grep -lsF "${TAG_VARIABLE}=$1" /proc/[0-9]*/environ | cut -d/ -f3); do
  echo $pid; grep -lsE "\\) . [0-9]+ [0-9]+ $pid " /proc/[0-9]*/stat | cut -d/ -f3; done`

export const linux: Platform = {
  ...posix,
  processes,
  terminalState,
  interrupt: (shell) => signal(shell, 'SIGINT'),
  hasSessions: true,
  maxInputLine: 4095,
  sandboxLacks: () =>
    findProgram('bwrap') && findProgram('socat')
      ? undefined
      : 'The sandbox needs the packages bubblewrap and socat. Install them and start Sotto again.',
  watchListeners,
  ownListeners: () => listenersOf(process.pid),
  watchdog: (tag) => watchdog(LIST_TAGGED, tag),
  // Here /dev/stderr is opened anew, which a socket refuses.
  makePipes,
}
