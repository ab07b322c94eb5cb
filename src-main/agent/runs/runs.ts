import type { Review, Run, Task, When } from '../../../src-preload/contract/runs.ts'
import type { Scrubbable } from '../../secrets/scrub.ts'
import type { Plan } from '../../store/runs.ts'
import type { Kernel } from '../../tools/kernel.ts'
import type { Chats } from '../chats.ts'
import { isDetached } from './caller.ts'
import { review } from './review.ts'
import { Runner } from './runner.ts'
import { scrubbableRuns } from './scrub.ts'
import { Triggers } from './triggers.ts'

type Parts = Kernel & { chats: Pick<Chats, 'lastWorkspace' | 'onTurnEnd'> }

/** Detached runs: in the background, on a schedule, or as a hook. The person approves each when they set it up. */
export class Runs {
  readonly triggers: Triggers
  readonly scrubbable: Scrubbable
  readonly #parts: Parts
  readonly #runner: Runner
  #subscriptions: (() => void)[] = []

  constructor(parts: Parts) {
    this.#parts = parts
    this.#runner = new Runner(parts)
    this.triggers = new Triggers(parts, this.#runner)
    this.scrubbable = scrubbableRuns(this.#runner.records, this.triggers, () => parts.emit('runs.changed', null))
  }

  start(): void {
    const { chats, commands } = this.#parts
    this.#runner.records.markLost()
    this.triggers.start()
    this.#subscriptions = [
      chats.onTurnEnd(({ status, workspace }) => this.triggers.fire('turn', { status, workspace })),
      commands.onEnd(({ chatId, command, exitCode, workspace }) => {
        // Or a hook that runs a command would set itself off for ever.
        if (!isDetached(chatId)) this.triggers.fire('command', { command, exit_code: exitCode, workspace })
      }),
    ]
  }

  async close(): Promise<void> {
    for (const unsubscribe of this.#subscriptions) unsubscribe()
    await Promise.all([this.triggers.close(), this.#runner.close()])
  }

  list(): Run[] {
    return this.#runner.records.all()
  }

  review(task: Task, when?: When): Promise<Review> {
    return review({ task, when, workspace: this.#parts.chats.lastWorkspace() }, this.#parts)
  }

  /** Without `when`, the task starts now. `fingerprint` is that of the review which the person approved. */
  async setUp(task: Task, when: When | undefined, fingerprint: string): Promise<void> {
    const workspace = this.#parts.chats.lastWorkspace()
    await this.#confirm({ task, when, workspace }, fingerprint)
    if (when) this.triggers.add({ task, when, workspace }, fingerprint)
    else void this.#runner.run({ task, workspace })
  }

  reviewTrigger(id: number): Promise<Review> {
    return review(this.triggers.get(id), this.#parts)
  }

  async approveTrigger(id: number, fingerprint: string): Promise<void> {
    await this.#confirm(this.triggers.get(id), fingerprint)
    this.triggers.change(id, { fingerprint })
  }

  stop(id: number): void {
    this.#runner.stop(id)
  }

  clear(): void {
    this.#runner.records.prune(0)
    this.#parts.emit('runs.changed', null)
  }

  async #confirm(plan: Plan, approved: string): Promise<void> {
    const { fingerprint } = await review(plan, this.#parts)
    if (fingerprint !== approved) throw new Error('It has changed since it was shown. Review it again.')
  }
}
