import type { Job } from './job.ts'
import type { Pipes } from './pipes.ts'
import { platform } from './platform/index.ts'
import type { Script } from './platform/platform.ts'
import { endProcesses } from './processes.ts'
import { relay } from './relay.ts'
import type { Site } from './site.ts'

const LEFT_RUNNING =
  'The command left a process running, whose later output is not kept. Use `background: true` to keep it.'

/** Starts a shell for one script. It does nothing until the job is run, since the script comes through its stdin. */
export async function prepareOneShot(pipes: Pipes, site: Site, script: Script): Promise<Job> {
  const { argv, input } = platform.oneShot(site.shell.path, script)
  const piped = await pipes.spawn(await site.confine(argv), {
    cwd: site.cwd,
    env: site.env,
    stdin: 'pipe',
    detached: platform.hasSessions,
  })
  const { child } = piped
  const running = (): boolean => child.exitCode === null && child.signalCode === null
  // A shell that dies before it has read its script says why on stderr.
  child.stdin?.on('error', () => {})
  let started = false

  return {
    async run(sink) {
      started = true
      void site.ready(script.command).then(() => child.stdin?.end(input))
      const ending = await relay(piped, sink)
      site.release()
      return ending.held ? { ...ending, note: LEFT_RUNNING } : ending
    },
    async stop() {
      // A sandbox that is told to end takes all in it along at once, with no chance to clean up.
      if (site.innerTag) await endProcesses({ tag: site.innerTag })
      await endProcesses({ tag: site.tag, roots: child.pid && running() ? [child.pid] : [] })
      if (started) return
      piped.stdout.destroy()
      piped.stderr.destroy()
      site.release()
    },
  }
}
