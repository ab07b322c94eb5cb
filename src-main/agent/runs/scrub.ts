import { setImmediate } from 'node:timers/promises'
import type { Run } from '../../../src-preload/contract/runs.ts'
import { MARKER } from '../../../src-preload/contract/text.ts'
import type { Masker } from '../../masking/masker.ts'
import type { Scrubbable } from '../../secrets/scrub.ts'
import { maskValue } from '../../secrets/walk.ts'
import type { RunRecords, TriggerRow } from '../../store/runs.ts'
import type { Triggers } from './triggers.ts'

/** A scrubbed trigger no longer matches its fingerprint, so it does not run with a marker in the place of a value. */
export function scrubbableRuns(runs: RunRecords, triggers: Triggers, onRewritten: () => void): Scrubbable {
  /** Yields, for each record that holds the value, how often it does and how to rewrite it. */
  async function* findings(masker: Masker): AsyncGenerator<{ matches: number; rewrite(): void }> {
    const markers = (record: object) => JSON.stringify(record).split(MARKER).length
    const finding = <T extends object>(record: T, fields: Partial<T>, rewrite: (fields: Partial<T>) => void) =>
      JSON.stringify({ ...record, ...fields }) === JSON.stringify(record)
        ? []
        : [{ matches: markers({ ...record, ...fields }) - markers(record), rewrite: () => rewrite(fields) }]

    for (const row of triggers.rows()) {
      yield* finding(row, scrubTrigger(row, masker), (fields) => triggers.change(row.id, fields))
    }
    for (const run of runs.all()) {
      yield* finding(run, scrubRun(run, masker), (fields) => runs.change(run.id, fields))
      await setImmediate()
    }
  }

  return {
    async count(masker, signal) {
      let count = 0
      for await (const { matches } of findings(masker)) count += matches
      signal.throwIfAborted()
      return count
    },
    async scrub(masker, progress) {
      for await (const { rewrite } of findings(masker)) rewrite()
      progress(1)
      onRewritten()
    },
  }
}

function scrubRun({ args, result, error }: Run, masker: Masker): Partial<Run> {
  return {
    args: maskValue(args, masker).value,
    ...(result !== undefined && { result: maskValue(result, masker).value }),
    ...(error !== undefined && { error: masker.string(error) }),
  }
}

function scrubTrigger({ task, when }: TriggerRow, masker: Masker): Partial<TriggerRow> {
  return {
    task: { ...task, args: maskValue(task.args, masker).value as typeof task.args },
    when: when.kind === 'hook' ? { ...when, map: when.map && masker.string(when.map) } : when,
  }
}
