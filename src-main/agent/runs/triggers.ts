import { Cron } from 'croner'
import type { Trigger } from '../../../src-preload/contract/runs.ts'
import { maskValue } from '../../secrets/walk.ts'
import { type Plan, Records, type TriggerRow } from '../../store/runs.ts'
import { isRecord } from '../../tools/json.ts'
import type { Kernel } from '../../tools/kernel.ts'
import { evaluate } from '../../tools/presets/expression.ts'
import { fingerprint } from './review.ts'
import type { Runner } from './runner.ts'

/** A hook runs for one event at a time. Past this many waiting it will never catch up. */
const MAX_WAITING = 100

/** What a trigger has going while the app is open. */
interface Activity {
  cron?: Cron
  queue: Promise<void>
  waiting: number
  /** The last reason for not running that was recorded, so that a busy trigger does not fill the list with it. */
  refused?: string
}

/** Schedules and hooks. */
export class Triggers {
  readonly #kernel: Kernel
  readonly #runner: Runner
  readonly #records: Records<TriggerRow>
  readonly #armed = new Map<number, TriggerRow & Activity>()
  readonly #closing = new AbortController()

  constructor(kernel: Kernel, runner: Runner) {
    this.#kernel = kernel
    this.#runner = runner
    this.#records = new Records(kernel.db, 'triggers')
  }

  start(): void {
    for (const row of this.#records.all()) this.#arm(row)
  }

  async close(): Promise<void> {
    this.#closing.abort()
    for (const { cron } of this.#armed.values()) cron?.stop()
    await Promise.all(this.#armed.values().map(({ queue }) => queue))
  }

  /** Newest first. */
  rows(): TriggerRow[] {
    return this.#records.all()
  }

  list(): Trigger[] {
    const { masker } = this.#kernel
    return this.rows().map((row) => {
      const { id, task, when } = row
      const state = this.#changed(row) ? 'changed' : row.paused ? 'paused' : 'active'
      return {
        id,
        tool: masker.string(task.tool),
        args: maskValue(task.args, masker).value,
        when: when.kind === 'hook' ? { ...when, map: when.map && masker.string(when.map) } : when,
        state,
        nextAt: state === 'active' ? this.#armed.get(id)?.cron?.nextRun()?.getTime() : undefined,
      }
    })
  }

  get(id: number): TriggerRow {
    const trigger = this.#armed.get(id)
    if (!trigger) throw new Error('That schedule or hook is no longer there.')
    return trigger
  }

  add(plan: Required<Plan>, approved: string): void {
    const row = { ...plan, fingerprint: approved, paused: false }
    this.#arm({ ...row, id: this.#records.add(row) })
    this.#kernel.emit('triggers.changed', null)
  }

  change(id: number, fields: Partial<TriggerRow>): void {
    const trigger = this.get(id)
    this.#records.change(id, fields)
    Object.assign(trigger, fields)
    this.#kernel.emit('triggers.changed', null)
  }

  delete(id: number): void {
    this.#records.delete(id)
    this.#armed.get(id)?.cron?.stop()
    this.#armed.delete(id)
    this.#kernel.emit('triggers.changed', null)
  }

  /** Runs the hooks on an event. `details` is what their maps see. */
  fire(event: 'command' | 'turn', details: object): void {
    for (const trigger of this.#armed.values()) {
      if (trigger.when.kind !== 'hook' || trigger.when.event !== event) continue
      if (trigger.waiting < MAX_WAITING) this.#enqueue(trigger, details)
      else this.#refuse(trigger, `It was not run: ${MAX_WAITING} earlier events are still waiting.`)
    }
  }

  #arm(row: TriggerRow): void {
    const trigger: TriggerRow & Activity = { ...row, queue: Promise.resolve(), waiting: 0 }
    if (row.when.kind === 'schedule') {
      // A time that comes while the last run is still going is skipped.
      trigger.cron = new Cron(row.when.cron, () => {
        if (trigger.waiting === 0) this.#enqueue(trigger)
      })
    }
    this.#armed.set(row.id, trigger)
  }

  #enqueue(trigger: TriggerRow & Activity, details?: object): void {
    if (trigger.paused) return
    trigger.waiting++
    trigger.queue = trigger.queue
      .then(() => this.#run(trigger, details))
      .catch((error) => this.#closing.signal.aborted || this.#runner.refuse(trigger, error))
      .then(undefined, (error) => this.#kernel.log.error("Can't record a run", error))
      .then(() => void trigger.waiting--)
  }

  async #run(trigger: TriggerRow & Activity, details?: object): Promise<void> {
    const { id, task, when, workspace } = trigger
    let { args } = task
    if (when.kind === 'hook' && when.map) {
      const added = await evaluate("The hook's map", { expression: when.map, input: details }, this.#closing.signal)
      if (added === undefined) return
      if (!isRecord(added)) throw new Error("The hook's map must give an object of arguments, or nothing.")
      args = { ...args, ...added }
    }
    await this.#kernel.presets.load()
    if (trigger.paused || !this.#armed.has(id)) return
    if (this.#changed(trigger)) {
      return this.#refuse(trigger, `It was not run: ${task.tool} has changed or gone, and needs approval again.`)
    }
    trigger.refused = undefined
    await this.#runner.run({ task: { ...task, args }, when, workspace })
  }

  #refuse(trigger: TriggerRow & Activity, reason: string): void {
    if (trigger.refused !== reason) this.#runner.refuse(trigger, reason)
    trigger.refused = reason
  }

  #changed(row: TriggerRow): boolean {
    return fingerprint(row, this.#kernel) !== row.fingerprint
  }
}
