import { z } from 'zod'
import { call } from './call.ts'
import type { Masked, MaskedJson } from './text.ts'

/** What starts a run by itself. A hook's `map` is JSONata from the event to more arguments. */
const when = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('schedule'), cron: z.string().trim().min(1).max(200) }),
  z.object({ kind: z.literal('hook'), event: z.enum(['command', 'turn']), map: z.string().max(10_000).optional() }),
])
export type When = z.infer<typeof when>

const task = z.object({
  tool: z.string(),
  args: z.record(z.string(), z.unknown()),
  /** The vault entry for a secret that the tool makes. */
  saveAs: z.string().trim().min(1).optional(),
})
export type Task = z.infer<typeof task>

/** What the person is shown before they approve a task. */
export interface Review {
  /** Sent back with the approval, which then covers exactly what was shown. */
  fingerprint: string
  workspace: string
  /** The tool that does the work, which for a preset is its base tool, and the arguments as far as they are known. */
  tool: Masked
  args: MaskedJson
  /** The names of the secrets that it uses. */
  secrets: Masked[]
  saveAs?: Masked
  /** Why its runs would be refused. */
  warning?: Masked
}

export interface Run {
  id: number
  tool: Masked
  args: MaskedJson
  startedBy: 'background' | When['kind']
  /** `lost` means that the app ended while it ran. */
  status: 'running' | 'succeeded' | 'failed' | 'lost'
  startedAt: number
  endedAt?: number
  result?: MaskedJson
  error?: Masked
  outputId?: string
}

/** A schedule or a hook. */
export interface Trigger {
  id: number
  tool: Masked
  args: MaskedJson
  when: When
  /** `changed` means that it no longer does what was approved, and does not run until it is approved again. */
  state: 'active' | 'paused' | 'changed'
  nextAt?: number
}

const id = z.object({ id: z.int() })
const approved = z.object({ fingerprint: z.string() })

export const runCalls = {
  /** Newest first. */
  'runs.list': call(z.void()).returns<Run[]>(),
  'runs.review': call(z.object({ task, when: when.optional() })).returns<Review>(),
  /** Without `when` the task runs once, now, in the background. */
  'runs.setUp': call(approved.extend({ task, when: when.optional() })).returns(),
  'runs.stop': call(id).returns(),
  /** Forgets the runs that have ended. */
  'runs.clear': call(z.void()).returns(),
  'triggers.list': call(z.void()).returns<Trigger[]>(),
  'triggers.review': call(id).returns<Review>(),
  'triggers.approve': call(id.extend(approved.shape)).returns(),
  'triggers.pause': call(id.extend({ paused: z.boolean() })).returns(),
  'triggers.delete': call(id).returns(),
}

export interface RunEvents {
  'runs.changed': null
  'triggers.changed': null
}
