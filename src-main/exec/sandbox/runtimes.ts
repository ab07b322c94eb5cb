import type { Runtime } from './runtime.ts'

interface Lease {
  runtime: Runtime
  chatId: string
  processes: number
}

/** Lends runtimes to chats. Each serves one chat at a time, since its proxy can't tell whose a connection is. */
export class Runtimes {
  readonly #start: (chatId: () => string) => Runtime
  readonly #leases = new Set<Lease>()
  readonly #closing = new Set<Promise<void>>()

  /** `start` makes a runtime, and gets a function that tells whom that one serves at the moment. */
  constructor(start: (chatId: () => string) => Runtime) {
    this.#start = start
  }

  /** A runtime for one process. `giveBack` is to be called once. */
  borrow(chatId: string): { runtime: Runtime; giveBack(): void } {
    const working = [...this.#leases].filter(({ runtime }) => !runtime.failure)
    const lease =
      working.find((each) => each.chatId === chatId) ?? working.find(({ processes }) => processes === 0) ?? this.#add()
    lease.chatId = chatId
    lease.processes++
    return { runtime: lease.runtime, giveBack: () => this.#takeBack(lease) }
  }

  async close(): Promise<void> {
    for (const lease of this.#leases) this.#retire(lease)
    await Promise.all(this.#closing)
  }

  #add(): Lease {
    const lease: Lease = { runtime: this.#start(() => lease.chatId), chatId: '', processes: 0 }
    this.#leases.add(lease)
    return lease
  }

  /** A runtime takes a while to start, so one idle one is kept. */
  #takeBack(lease: Lease): void {
    lease.processes--
    void lease.runtime.clean()
    const idle = [...this.#leases].filter(({ processes }) => processes === 0)
    if (lease.processes === 0 && (idle.length > 1 || lease.runtime.failure)) this.#retire(lease)
  }

  #retire(lease: Lease): void {
    if (!this.#leases.delete(lease)) return
    const closing = lease.runtime.close().finally(() => this.#closing.delete(closing))
    this.#closing.add(closing)
  }
}
