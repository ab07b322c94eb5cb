import { z } from 'zod'
import { call } from './call.ts'
import type { Mark, Masked } from './text.ts'

export interface OutputInfo {
  id: string
  chatId: string
  command: Masked
  startedAt: number
  endedAt: number | null
  /** `interrupted`: the process that was keeping it died. */
  status: 'running' | 'exited' | 'timeout' | 'stopped' | 'signal' | 'interrupted'
  exitCode: number | null
  signal: string | null
  /** Totals, offsets and line numbers count the masked text, dropped bytes included. */
  totalBytes: number
  totalLines: number
  droppedBytes: number
  /** Why text is missing: the limit for one output, for all outputs, a failed write, or a failure of the masker. */
  loss: 'limit' | 'shrunk' | 'disk' | 'withheld' | null
  diskBytes: number
  pinned: boolean
  complete: boolean
  /** Says why an ended output is not complete, and by how much. */
  note?: string
}

/** A line as the panel shows it. A very long line is several rows. */
export interface Row {
  offset: number
  /** The offset after it. Where the next row starts later than this, the bytes between were dropped. */
  end: number
  line: number
  /** Starts with the colour codes in force, so that it can be drawn alone. */
  text: Masked
  /** `at` does not count colour codes. */
  marks: Mark[]
  stderr: boolean
}

export interface Rows {
  info: OutputInfo
  rows: Row[]
}

export interface Match {
  offset: number
  line: number
  /** The matched text, cut short if it is long. */
  found: Masked
  /** Its line without colour, or the part around it of a very long line. */
  text: Masked
}

export interface SearchProgress {
  /** Matches since the last report that were asked for. */
  matches: Match[]
  /** All matches so far. */
  count: number
  /** How much of the output has been searched, from 0 to 1. */
  share: number
}

const id = z.string()
const offset = z.int().min(0)
const query = z.object({ pattern: z.string().min(1), regex: z.boolean(), ignoreCase: z.boolean() })

export type Query = z.infer<typeof query>

export const outputCalls = {
  /** Newest first. */
  'outputs.list': call(z.object({ skip: offset, limit: z.int().min(1) })).returns<{
    outputs: OutputInfo[]
    count: number
    diskBytes: number
  }>(),
  /** The first and the last few rows, for the card of a command. `null` if the output was deleted. */
  'outputs.glance': call(z.object({ id })).returns<Rows | null>(),
  /** The row that holds `offset`, and up to `reach` rows on each side of it. Past the end stands for the end. */
  'outputs.rows': call(z.object({ id, offset, reach: z.int().min(0).max(1000) })).returns<Rows>(),
  'outputs.findLine': call(z.object({ id, line: z.int().min(1) })).returns<number>(),
  /** The offset of the first marker at or after `offset`, or else of the first of all. `null` if there is none. */
  'outputs.findMarker': call(z.object({ id, offset })).returns<number | null>(),
  /** Counts all matches and reports `limit` of them after the first `skip`. It ends the search before it. */
  'outputs.search': call(
    z.object({ id, searchId: id, query, skip: offset, limit: z.int().min(1).max(10_000) }),
  ).returns(),
  'outputs.cancelSearch': call(z.void()).returns(),
  'outputs.copy': call(z.object({ id })).returns(),
  /** Asks where, and answers whether it was saved. */
  'outputs.save': call(z.object({ id })).returns<boolean>(),
  'outputs.pin': call(z.object({ id, pinned: z.boolean() })).returns(),
  'outputs.delete': call(z.object({ id })).returns(),
}

export interface OutputEvents {
  /** It began, grew, ended, was rewritten, pinned or deleted. */
  'outputs.changed': { id: string }
  'outputs.found': SearchProgress & { searchId: string }
}
