import type { Sink } from './relay.ts'
import { signalOf } from './status.ts'

const NOTICE =
  /(Killed|Terminated|Hangup|Aborted|Quit|Segmentation fault|Bus error|Illegal instruction)( \(core dumped\))?\n$/
const LONGEST_NOTICE = 40

/**
 * When a program dies of a signal, bash says so on the same terminal. Right after the first half of a secret, that would
 * keep the half from being masked. So such words wait for what follows, and are dropped if it is a death by signal.
 */
export class NoticeFilter implements Sink {
  readonly #sink: Sink
  #held?: Uint8Array

  constructor(sink: Sink) {
    this.#sink = sink
  }

  write(stream: 'stdout' | 'stderr', bytes: Uint8Array): boolean {
    if (this.#held) this.#sink.write(stream, this.#held)
    const notice = Buffer.from(bytes.subarray(-LONGEST_NOTICE)).toString('latin1').match(NOTICE)?.[0] ?? ''
    const end = bytes.length - notice.length
    this.#held = notice ? bytes.subarray(end) : undefined
    return this.#sink.write(stream, bytes.subarray(0, end))
  }

  drained(): Promise<void> {
    return this.#sink.drained()
  }

  end(status: number | null): void {
    if (this.#held && !signalOf(status)) this.#sink.write('stdout', this.#held)
  }
}
