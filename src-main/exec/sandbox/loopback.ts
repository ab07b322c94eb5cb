import { once } from 'node:events'
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net'
import { pipeline, type Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { platform } from '../platform/index.ts'
import type { Listeners } from '../platform/platform.ts'

const HOST = '127.0.0.1'

/** Where the runtime's own relays listen inside every sandbox. */
const PROXY_PORTS = { http: 3128, socks: 1080 }
const isRelay = (port: number): boolean => Object.values(PROXY_PORTS).includes(port)

/** How often lasting sandboxes are asked for their ports: sooner than a person can switch to the browser. */
const LOOK_MS = 250

/** The helper takes milliseconds to follow an order, and this long on a machine that is swamped. */
const HELPER_TIMEOUT_MS = 10_000
const HELPER_LOOK_MS = 5

/** Runs inside a sandbox and takes its orders from stdin. Its only way out is the proxy. */
export const helperScript = (socat: string): string => `
  login=\${HTTP_PROXY#*//}; out() { echo "PROXY:${HOST}:${HOST}:$1,proxyport=${PROXY_PORTS.http},proxyauth=\${login%@*}"; }
  while read -r order port address; do case $order in
    connect) ${socat} "TCP:$address" "$(out $port)" & ;;
    mirror) ${socat} TCP-LISTEN:$port,bind=${HOST},fork,reuseaddr,backlog=512 "$(out $port)" & mirrors[port]=$! ;;
    drop) kill \${mirrors[port]} ;;
  esac; done`

export interface Member {
  orders: Writable
  /** Absent until the sandbox is up. */
  listeners(): Promise<Listeners | undefined>
  /** Whether its servers are offered to others. Those of a foreground command, such as a test run, are its own affair. */
  lasting: boolean
  /** The ports of the computer's own servers that its commands have named. */
  named: Set<number>
  onTaken(port: number): void
}

/**
 * On Linux each sandbox has a loopback of its own, where nobody else could reach a dev server. So a server's port is
 * opened on the computer's loopback too, and mirrored in every other sandbox. A server that runs outside is mirrored
 * where a command names its port, and the proxy asks before anything connects to it.
 */
export class Loopback {
  /** Each member with the ports that it mirrors. */
  readonly #members = new Map<Member, Set<number>>()
  /** `server` isn't listening if the computer's port was taken. */
  readonly #shared = new Map<number, { owner: Member; server: Server }>()
  /** Ports that each wait for one connection from a helper. */
  readonly #awaited = new Set<number>()
  #timer?: NodeJS.Timeout
  #updating = Promise.resolve()

  join(member: Member): void {
    this.#members.set(member, new Set())
  }

  leave(member: Member): void {
    this.#members.delete(member)
    void this.update()
  }

  /** Whether a connection through the proxy is one of the helpers', which needs no approval. */
  isOwn(host: string, port = 0): boolean {
    return host === HOST && (this.#awaited.has(port) || this.#shared.get(port)?.server.listening === true)
  }

  /** Mirrors the computer's servers whose ports `command` names, and no longer those that have gone. */
  async prepare(member: Member, command: string): Promise<void> {
    const ports = [...member.named, ...(command.match(/\b\d{4,5}\b/g) ?? []).map(Number)]
    // In turn with the updates, so that a port which is being shared or given up is not taken for someone else's.
    this.#updating = this.#updating.then(async () => {
      const outside = ports.length > 0 ? await platform.ownListeners?.() : undefined
      member.named = new Set(ports.filter((port) => outside?.has(port) && !this.isOwn(HOST, port) && !isRelay(port)))
    })
    await this.update()
  }

  /** Resolves when every sandbox can reach the servers that are up now, and no port is held for one that has gone. */
  update(): Promise<void> {
    this.#updating = this.#updating.then(async () => {
      await this.#share()
      await Promise.all([...this.#members].map(([member, mirrors]) => this.#mirror(member, mirrors)))
      clearTimeout(this.#timer)
      if ([...this.#members.keys()].some(({ lasting }) => lasting))
        this.#timer = setTimeout(() => this.update(), LOOK_MS)
    })
    return this.#updating
  }

  async #share(): Promise<void> {
    const servers = new Map<Member, Listeners | undefined>()
    for (const member of this.#members.keys()) if (member.lasting) servers.set(member, await member.listeners())

    for (const [port, { owner, server }] of this.#shared) {
      if (servers.get(owner)?.has(port)) continue
      server.close()
      this.#shared.delete(port)
    }
    for (const [owner, listeners] of servers) {
      for (const [port, address] of listeners ?? []) {
        const isHelper = isRelay(port) || this.#members.get(owner)?.has(port)
        if (!isHelper && !this.#shared.has(port)) await this.#open(owner, port, address)
      }
    }
  }

  async #open(owner: Member, port: number, address: string): Promise<void> {
    const server = createServer({ allowHalfOpen: true }, (client) => this.#connect(client, owner, `${address}:${port}`))
    this.#shared.set(port, { owner, server })
    await once(server.listen(port, HOST), 'listening').catch(() => owner.onTaken(port))
  }

  /** Nothing can connect into a sandbox, so its helper is told to connect out. */
  async #connect(client: Socket, owner: Member, address: string): Promise<void> {
    const meeting = createServer({ allowHalfOpen: true })
    let port = 0
    client.on('error', () => client.destroy())
    try {
      await once(meeting.listen(0, HOST), 'listening')
      port = (meeting.address() as AddressInfo).port
      this.#awaited.add(port)
      owner.orders.write(`connect ${port} ${address}\n`)
      const [inner] = await once(meeting, 'connection', { signal: AbortSignal.timeout(HELPER_TIMEOUT_MS) })
      pipeline(client, inner, client, () => {})
    } catch {
      client.destroy()
    } finally {
      this.#awaited.delete(port)
      meeting.close()
    }
  }

  async #mirror(member: Member, mirrors: Set<number>): Promise<void> {
    const shared = [...this.#shared].flatMap(([port, { owner, server }]) =>
      owner !== member && server.listening ? port : [],
    )
    const wanted = [...new Set([...shared, ...member.named])]
    const added = wanted.filter((port) => !mirrors.has(port))
    const dropped = [...mirrors].filter((port) => !wanted.includes(port))
    if (added.length + dropped.length === 0) return
    for (const port of added) {
      member.orders.write(`mirror ${port}\n`)
      mirrors.add(port)
    }
    for (const port of dropped) {
      member.orders.write(`drop ${port}\n`)
      mirrors.delete(port)
    }
    const deadline = performance.now() + HELPER_TIMEOUT_MS
    while (this.#members.has(member) && performance.now() < deadline) {
      const open = await member.listeners()
      if (open && added.every((port) => open.has(port)) && !dropped.some((port) => open.has(port))) return
      await sleep(HELPER_LOOK_MS)
    }
  }
}
