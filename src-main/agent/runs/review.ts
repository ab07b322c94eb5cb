import { createHash } from 'node:crypto'
import { Cron } from 'croner'
import type { Review, When } from '../../../src-preload/contract/runs.ts'
import { describeError } from '../../logging/errors.ts'
import { maskValue } from '../../secrets/walk.ts'
import type { Plan } from '../../store/runs.ts'
import { prepareArguments } from '../../tools/arguments.ts'
import type { Kernel } from '../../tools/kernel.ts'
import { checkSize } from '../../tools/limits.ts'
import { baseArguments } from '../../tools/presets/arguments.ts'
import { checkExpression } from '../../tools/presets/expression.ts'
import { referencedNames } from '../../tools/references.ts'
import { refuseToStoreSecrets, saveAs } from '../../tools/saving.ts'
import { detachedCaller } from './caller.ts'

/** Changes when the plan does, or the preset that it runs. */
export function fingerprint({ task, when, workspace }: Plan, { presets }: Pick<Kernel, 'presets'>): string {
  return createHash('sha256')
    .update(JSON.stringify([task, when, workspace, presets.get(task.tool)]))
    .digest('hex')
}

/** Says what a plan would do, for the person to approve. It throws if the plan can't work as it is written. */
export async function review(plan: Plan, kernel: Kernel): Promise<Review> {
  const { task, when, workspace } = plan
  const { masker, presets, tools, vault } = kernel
  checkSize('The task', task)
  await presets.load()
  const tool = tools.require(task.tool)
  const preset = presets.get(task.tool)
  const shown = fingerprint(plan, kernel)
  if (when) await checkTrigger(plan, when, kernel)

  const caller = detachedCaller(kernel, { workspace, signal: new AbortController().signal, show: () => {} })
  // A hook's map may bring the arguments that are still missing.
  if (!(when?.kind === 'hook' && when.map)) await prepareArguments(tool, task.args, caller)
  const args = preset ? await baseArguments(preset, task.args, ($secret) => ({ $secret }), caller.signal) : task.args
  const base = preset ? tools.get(preset.tool) : tool
  const entry = task.saveAs ?? preset?.save_as

  let warning: string | undefined
  try {
    if (entry) saveAs(entry, vault, caller.secrets)
    else if (base?.mintsSecret?.(args)) warning = 'It makes a secret, and no vault entry is named for it.'
  } catch (error) {
    warning = describeError(error)
  }
  return {
    fingerprint: shown,
    workspace,
    tool: masker.string(preset?.tool ?? task.tool),
    args: maskValue(args, masker).value,
    secrets: referencedNames(args).map((name) => masker.string(name)),
    saveAs: entry === undefined ? undefined : masker.string(entry),
    warning: warning === undefined ? undefined : masker.string(warning),
  }
}

async function checkTrigger({ task, workspace }: Plan, when: When, { known, masker }: Kernel): Promise<void> {
  await known.refresh(workspace)
  refuseToStoreSecrets(`The ${when.kind}`, [task.args, task.saveAs, when.kind === 'hook' && when.map], masker)
  if (when.kind === 'schedule') checkSchedule(when.cron)
  else if (when.map) await checkExpression('The map', when.map)
}

function checkSchedule(cron: string): void {
  let next: Date | null
  try {
    next = new Cron(cron).nextRun()
  } catch (cause) {
    throw new Error('The schedule is not a cron expression', { cause })
  }
  if (!next) throw new Error('The schedule has no time in the future.')
}
