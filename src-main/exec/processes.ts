import { spawn } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { platform } from './platform/index.ts'
import type { ProcessInfo } from './platform/platform.ts'
import { SYSTEM_PATH, signal } from './platform/programs.ts'

/** Long enough to remove a lock file, and short enough that Stop is done within 200 ms. */
const GRACE_MS = 60
const LOOK_AGAIN_MS = 10

/** What is still there after this belongs to another user or is stuck in the kernel, and waiting won't help. */
const GIVE_UP_MS = 1000

export interface Tree {
  tag?: string
  /** Processes that are running or have only just ended, since the id of an older one may be another's by now. */
  roots?: number[]
  /** A process that belongs to the tree and is to be left alone. */
  spare?: number
}

/** The processes that carry the tag or are a root, with their groups, sessions and descendants. */
export async function findProcesses({ tag, roots = [], spare }: Tree): Promise<ProcessInfo[]> {
  const all = (await platform.processes(tag)).filter(({ pid }) => pid !== process.pid)
  const found = new Set<number | undefined>([...roots, ...all.filter(({ tagged }) => tagged).map(({ pid }) => pid)])
  for (let size = 0; size < found.size; ) {
    size = found.size
    for (const { pid, parent, group, session } of all) {
      if (found.has(parent) || found.has(group) || found.has(session)) found.add(pid)
    }
  }
  return all.filter(({ pid }) => found.has(pid) && pid !== spare)
}

/** Asks every process of the tree to end, and kills what doesn't. Resolves when they are gone. */
export async function endProcesses(tree: Tree, first: NodeJS.Signals = 'SIGTERM'): Promise<void> {
  const find = async (roots?: number[]): Promise<number[]> =>
    (await findProcesses({ ...tree, roots })).map(({ pid }) => pid)

  let left = await find(tree.roots)
  const start = performance.now()
  for (const pid of left) signal(pid, first)
  while (left.length > 0 && performance.now() - start < GIVE_UP_MS) {
    await sleep(LOOK_AGAIN_MS)
    const graceIsOver = performance.now() - start >= GRACE_MS
    left = await find(left)
    if (graceIsOver) for (const pid of left) signal(pid, 'SIGKILL')
  }
}

interface Leftovers {
  /** The folder in which this process makes pipes. */
  pipes?: string
  /** A folder to be removed whole. */
  scratch?: string
}

/** Sees to it that the tagged processes and the leftovers go even if this process is killed. Returns how to call that off. */
export function guardProcesses(tag: string, { pipes, scratch }: Leftovers = {}): () => void {
  const [program, ...args] = platform.watchdog?.(tag) ?? []
  if (!program) return () => {}
  const watchdog = spawn(program, args, {
    cwd: '/',
    env: { PATH: SYSTEM_PATH, PIPES: pipes, SCRATCH: scratch },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  })
  // If no process can be started, the command that follows says so.
  watchdog.on('error', () => {}).unref()
  return () => watchdog.kill('SIGKILL')
}
