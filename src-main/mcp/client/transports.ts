import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import type { Readable } from 'node:stream'
import type { Transport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expandHome } from '../../tools/files/paths.ts'
import { Refused } from './errors.ts'
import type { RemoteLaunch, StdioLaunch } from './launch.ts'

/** A message is parsed and masked in one piece. */
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024

/** What a server gets of the login environment, beside the SDK's HOME, USER and the like. None of it is a credential's name. */
const INHERITED = /^(PATH|LANG|TMPDIR|DISPLAY|XDG_\w+|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i

export function stdio(
  { command, args, env, cwd = homedir() }: StdioLaunch,
  login: NodeJS.ProcessEnv,
  onStderr: (stderr: Readable) => void,
): Transport {
  if (!existsSync(expandHome(cwd))) throw new Refused(`Its folder ${cwd} does not exist.`)
  const inherited = Object.entries(login).flatMap(([name, value]) =>
    value && INHERITED.test(name) ? [[name, value]] : [],
  )
  const transport = new StdioClientTransport({
    command: expandHome(command),
    args,
    cwd: expandHome(cwd),
    env: { ...Object.fromEntries(inherited), ...env, SOTTO_INSIDE: '1' },
    stderr: 'pipe',
    maxBufferSize: MAX_MESSAGE_BYTES,
  })
  onStderr(transport.stderr as Readable)
  return transport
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
