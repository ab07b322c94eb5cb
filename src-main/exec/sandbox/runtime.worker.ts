// The sandbox runtime keeps its proxy and settings in module variables, so each one that is needed gets a thread.
import { fileURLToPath } from 'node:url'
import { type MessagePort, parentPort } from 'node:worker_threads'
import { SandboxManager } from '@anthropic-ai/sandbox-runtime'
import { unpacked } from '../../store/paths.ts'
import { findProgram } from '../platform/programs.ts'
import { answer, request } from './messages.ts'
import type { HostRequest, RuntimeRequest } from './runtime.ts'

const port = parentPort as MessagePort

// The runtime searches the current folder for files to protect. That is the app's and no chat's, so rules.ts names
// those files, and the runtime gets a folder that no command can write and a search that finds nothing.
process.cwd = () => '/usr'
const NO_SEARCH = { command: findProgram('true') ?? 'true' }

/** Its base64 is part of the proxy's user name. This one needs no escaping, so the loopback helper can use it as it is. */
const COMMAND_ID = 'inside'

function vendored(path: string): string {
  return unpacked(fileURLToPath(new URL(`../vendor/${path}`, import.meta.resolve('@anthropic-ai/sandbox-runtime'))))
}

async function start(): Promise<void> {
  await SandboxManager.initialize(
    {
      // Linux ignores allowLocalBinding: there the sandbox has a loopback of its own.
      network: { allowedDomains: [], deniedDomains: [], allowLocalBinding: true },
      filesystem: { denyRead: [], allowWrite: [], denyWrite: [] },
      allowPty: true,
      ripgrep: NO_SEARCH,
      seccomp: { applyPath: vendored(`seccomp/${process.arch}/apply-seccomp`) },
      javaAgentJarPath: vendored('java-proxy-agent/srt-proxy-agent.jar'),
      bwrapPath: findProgram('bwrap'),
      socatPath: findProgram('socat'),
    },
    (destination) => request<HostRequest, boolean>(port, destination),
  )
}

const started = start()
// A failure is reported to whoever asks for a command.
started.catch(() => {})

answer<RuntimeRequest>(port, async (message) => {
  if (message.kind === 'close') return started.then(SandboxManager.reset)
  await started
  if (message.kind === 'clean') return SandboxManager.cleanupAfterCommand()
  return SandboxManager.wrapWithSandbox(message.command, 'bash', { filesystem: message.filesystem }, undefined, {
    commandId: COMMAND_ID,
  })
})
