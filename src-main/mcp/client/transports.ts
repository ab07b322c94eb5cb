import { existsSync } from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { endProcesses, guardProcesses } from '../../exec/processes.ts'
import { newTag, TAG_VARIABLE } from '../../exec/tags.ts'
import { expandHome } from '../../tools/files/paths.ts'
import { Refused } from './errors.ts'
import type { RemoteLaunch, StdioLaunch } from './launch.ts'

/** A message is parsed and masked in one piece. */
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024

/** A server is asked to exit by the end of its input, and has this long before it gets a signal. */
const EXIT_MS = 1000

/** What a server gets of the login environment, beside the SDK's HOME, USER and the like. None of it is a credential's name. */
const INHERITED = /^(PATH|LANG|TMPDIR|DISPLAY|XDG_\w+|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i

/** Ends the server's whole process tree. The SDK ends only its child, which is often npx or a shell and not the server. */
export class ProcessTransport extends StdioClientTransport {
  readonly #tag: string
  readonly #unguard: () => void

  constructor({ command, args, env, cwd = '~' }: StdioLaunch, login: NodeJS.ProcessEnv) {
    if (!existsSync(expandHome(cwd))) throw new Refused(`Its folder ${cwd} does not exist.`)
    const inherited = Object.entries(login).filter(([name]) => INHERITED.test(name))
    const tag = newTag()
    super({
      command: expandHome(command),
      args,
      cwd: expandHome(cwd),
      env: { ...Object.fromEntries(inherited), ...env, SOTTO_INSIDE: '1', [TAG_VARIABLE]: tag },
      stderr: 'pipe',
      maxBufferSize: MAX_MESSAGE_BYTES,
    })
    this.#tag = tag
    this.#unguard = guardProcesses(tag)
  }

  override async close(): Promise<void> {
    const { pid } = this
    let closed = false
    const closing = super.close().then(() => {
      closed = true
    })
    await Promise.race([closing, delay(EXIT_MS, null, { ref: false })])
    await endProcesses({ tag: this.#tag, roots: pid && !closed ? [pid] : [] })
    this.#unguard()
  }
}

export function remote({ url: address, headers: given }: RemoteLaunch): [URL, { requestInit: RequestInit }] {
  const url = URL.parse(address)
  if (!url) throw new Refused('Its "url" is not a valid address.')
  const headers = new Headers(given)
  // fetch refuses an address with a password in it.
  if (url.username || url.password) {
    const pair = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`
    headers.set('authorization', `Basic ${Buffer.from(pair).toString('base64')}`)
    url.username = url.password = ''
  }
  return [url, { requestInit: { headers } }]
}
