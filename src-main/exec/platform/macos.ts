import { TAG_VARIABLE } from '../tags.ts'
import type { Platform, ProcessInfo } from './platform.ts'
import { posix, terminalModes, watchdog } from './posix.ts'
import { ask, signal } from './programs.ts'

async function processes(tag?: string): Promise<ProcessInfo[]> {
  // -E adds each process's environment to its command.
  const table = await ask('ps', ['-xwwE', '-o', 'pid=,ppid=,pgid=,tpgid=,state=,command='])
  return table.split('\n').flatMap((line) => {
    const fields = line.trim().split(/\s+/, 5)
    const [pid, parent = 0, group, foreground] = fields.map(Number)
    if (!pid || fields[4]?.startsWith('Z')) return []
    return { pid, parent, group, foreground, tagged: tag !== undefined && line.includes(`${TAG_VARIABLE}=${tag}`) }
  })
}

export const macos: Platform = {
  ...posix,
  processes,
  terminalState: async (device) => ({ reading: 'maybe', ...(await terminalModes('-f', device)) }),
  interrupt: (shell) => signal(shell, 'SIGINT'),
  hasSessions: true,
  maxInputLine: 1023,
  sandboxLacks: () => undefined,
  watchdog: (tag) => watchdog(`ps -xwwE -o pid=,command= | grep -F "${TAG_VARIABLE}=$1" | awk '{ print $1 }'`, tag),
}
