const LEAVE = 'If that is the cause, run it again with `unsandboxed` set to the reason, and the person will be asked.'

/** How the sandbox's refusals look in what programs print, and what each means. */
const SIGNS: [RegExp, string][] = [
  [
    /\.git\/(config|hooks)|could not (write|lock) config file|Device or resource busy|\bEBUSY\b/i,
    "protects Git's config and hooks, and other files in the workspace that programs outside it run",
  ],
  [/Read-only file ?system|\bEROFS\b|readonly database/i, 'can write only in the workspace and the temp folder'],
  [/\.ssh\b|\(publickey|Host key verification|ssh-agent|authentication agent/i, 'has no SSH keys or agent'],
  [/on socket "|Unix-domain socket|through socket '/, 'has no Unix sockets, though a server can use TCP on localhost'],
  [
    /Connection refused|ECONNREFUSED|Failed to connect|Couldn't connect|Could not connect/i,
    'reaches servers on this computer only if the command names their port, or a sandboxed shell or background command started them',
  ],
  [
    /not resolve|name resolution|EAI_AGAIN|ENOTFOUND|Network is unreachable|ENETUNREACH|no such host/i,
    'reaches the network only through the proxy in HTTPS_PROXY and ALL_PROXY, which this program may not use',
  ],
  [
    /Operation not permitted|\bEPERM\b|Permission denied|\bEACCES\b|no new privileges|\bsudo:|docker\.sock|cannot open display/i,
    'allows no writes outside the workspace and the temp folder, no sudo, no windows and no Unix sockets, such as that of Docker',
  ],
]

/** A script can succeed although a step of it failed. Its output may also be source code, so fewer words count there. */
const FAILED_STEP = /Read-only file system|resource busy|Connection refused|Failed to connect|not resolve|not permitted/

/** A note for the agent, if `output` looks as though the sandbox was in the way. */
export function sandboxAdvice(output: string, succeeded: boolean): string | undefined {
  if (succeeded && !FAILED_STEP.test(output)) return undefined
  const limit = SIGNS.find(([sign]) => sign.test(output))?.[1]
  return limit && `The command ran in the sandbox, which ${limit}. ${LEAVE}`
}

/** A note for a one-shot command that seems to start a job and not wait for it. */
export function jobAdvice(command: string): string | undefined {
  if (!/(?<![&|])&(\s|\)|$)/.test(command) || /\b(wait|kill)\b/.test(command)) return undefined
  return 'In the sandbox, what a one-shot command starts with `&` may end with it. To keep it running, use `background: true` without the `&`.'
}
