import type { ToolDisplay } from '../../../src-preload/contract/entries.ts'
import type { Run } from '../../../src-preload/contract/runs.ts'
import { describeError } from '../../logging/errors.ts'
import { literal } from '../../masking/masked.ts'
import { maskValue } from '../../secrets/walk.ts'
import { type Plan, RunRecords } from '../../store/runs.ts'
import type { Kernel } from '../../tools/kernel.ts'
import { isTooLarge } from '../../tools/retain.ts'
import { saveAs, wentWrong } from '../../tools/saving.ts'
import type { Caller } from '../../tools/tool.ts'
import { detachedCaller } from './caller.ts'

type Ending = Pick<Run, 'status' | 'result' | 'error'>

/** Runs approved plans with nobody watching, and keeps the record of each. */
export class Runner {
  readonly records: RunRecords
  readonly #kernel: Kernel
  readonly #running = new Map<number, { stop: AbortController; ended: Promise<void> }>()
  #closed = false

  constructor(kernel: Kernel) {
    this.#kernel = kernel
    this.records = new RunRecords(kernel.db)
  }

  /** Resolves when the run has ended, however it did. */
  run(plan: Plan): Promise<void> {
    if (this.#closed) return Promise.resolve()
    const id = this.#begin(plan)
    const stop = new AbortController()
    const show = ({ outputId }: ToolDisplay) => outputId && this.#change(id, { outputId })
    const caller = detachedCaller(this.#kernel, { workspace: plan.workspace, signal: stop.signal, show })
    const ended = this.#call(plan, caller)
      .catch((error) => this.#failure(error))
      .then((ending) => this.#end(id, ending))
      .catch((error) => this.#kernel.log.error("Can't record the end of a run", error))
      .finally(() => this.#running.delete(id))
    this.#running.set(id, { stop, ended })
    return ended
  }

  /** Records a run that could not start. */
  refuse(plan: Plan, reason: unknown): void {
    if (!this.#closed) this.#end(this.#begin(plan), this.#failure(reason))
  }

  stop(id: number): void {
    this.#running.get(id)?.stop.abort()
  }

  async close(): Promise<void> {
    this.#closed = true
    const running = [...this.#running.values()]
    for (const { stop } of running) stop.abort()
    await Promise.all(running.map(({ ended }) => ended))
  }

  async #call({ task }: Plan, caller: Caller): Promise<Ending> {
    const { tools, vault, commands } = this.#kernel
    const keep = task.saveAs === undefined ? undefined : saveAs(task.saveAs, vault, caller.secrets)
    try {
      const outcome = await tools.call(task.tool, task.args, caller, { keep })
      if (outcome.status === 'stopped') {
        const cut: Ending = this.#closed ? { status: 'lost' } : { status: 'failed', error: literal('It was stopped.') }
        return { ...cut, result: outcome.result }
      }
      if (keep && outcome.status === 'done' && outcome.secrets.length === 0) {
        return { status: 'failed', result: outcome.result, error: literal('It made no secret to save.') }
      }
      const succeeded = outcome.status === 'done' && !wentWrong(outcome.result)
      return { status: succeeded ? 'succeeded' : 'failed', result: outcome.result, error: outcome.error }
    } finally {
      // Nothing could reach a shell or a background command of this run afterwards.
      await commands.closeChat(caller.chatId)
    }
  }

  #begin({ task, when }: Plan): number {
    const { masker, emit } = this.#kernel
    const id = this.records.add({
      tool: masker.string(task.tool),
      args: isTooLarge(task.args) ? literal('[too large to keep]') : maskValue(task.args, masker).value,
      startedBy: when?.kind ?? 'background',
      status: 'running',
      startedAt: Date.now(),
    })
    emit('runs.changed', null)
    return id
  }

  #failure(reason: unknown): Ending {
    return { status: 'failed', error: this.#kernel.masker.string(describeError(reason)) }
  }

  #end(id: number, ending: Ending): void {
    this.#change(id, { ...ending, endedAt: Date.now() })
    this.records.prune()
  }

  #change(id: number, fields: Partial<Run>): void {
    this.records.change(id, fields)
    this.#kernel.emit('runs.changed', null)
  }
}
