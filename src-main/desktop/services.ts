// What the app has beyond the kernel, and the order in which it all opens and closes.
import { join } from 'node:path'
import type { Emit } from '../../src-preload/contract/call.ts'
import type { Events } from '../../src-preload/contract/index.ts'
import { type Agent, openAgent } from '../agent/agent.ts'
import { Runs } from '../agent/runs/runs.ts'
import { McpServers } from '../mcp/client/servers.ts'
import type { Keyring } from '../secrets/keyring.ts'
import { Scrubber } from '../secrets/scrub.ts'
import { logFiles } from '../secrets/scrub-logs.ts'
import { type Kernel, openKernel } from '../tools/kernel.ts'
import { commandLineOutputs } from '../tools/scrub-cli.ts'
import { clearCopiedSecret } from './clipboard.ts'
import { answerCalls } from './handlers/index.ts'
import { systemKeyring } from './keyring.ts'
import type { MainWindow } from './window.ts'

export interface Services extends Kernel, Agent {
  keyring: Keyring
  runs: Runs
  servers: McpServers
  scrubber: Scrubber
  window: MainWindow
}

export async function openServices(home: string, window: MainWindow): Promise<Services> {
  const emit: Emit<Events> = (...event) => {
    window.ipc.emit(...event)
    if (event[0] === 'chats.changed') window.notifyIfWaiting(event[1])
  }
  const keyring = systemKeyring()
  const kernel = await openKernel({ home, database: 'app', env: process.env, emit, keyring })
  kernel.log.catchUncaught()

  const agent = openAgent(kernel, keyring)
  const runs = new Runs({ ...kernel, chats: agent.chats })
  const servers = new McpServers(kernel)
  const targets = [agent.chats, kernel.outputs, kernel.history, runs, servers].map(({ scrubbable }) => scrubbable)
  targets.push(commandLineOutputs(kernel), logFiles(join(home, 'logs')))
  const scrubber = new Scrubber({ ...kernel, keyring, targets })

  async function close(): Promise<void> {
    const closing = [agent.chats.close(), runs.close(), servers.close(), clearCopiedSecret()]
    // One that fails must not keep the commands from being ended and their output from being saved.
    await Promise.allSettled(closing)
    await kernel.close()
    await Promise.all(closing)
  }
  const services = { ...kernel, ...agent, keyring, runs, servers, scrubber, window, close }
  window.ipc.serve(answerCalls(services))

  runs.start()
  servers.start()
  void scrubber.resume()
  return services
}
