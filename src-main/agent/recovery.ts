import type { AssistantBody, ToolBody } from '../../src-preload/contract/entries.ts'
import { literal } from '../masking/masked.ts'
import type { EntryStore } from '../store/entries.ts'
import type { Transcript } from './transcript.ts'

/** Closes what was open in a chat whose turn was cut by a crash or by quitting, and offers to go on. */
export function recoverTurn(transcript: Transcript, entries: EntryStore): void {
  for (const { id, kind } of entries.unfinished(transcript.record.id)) {
    if (kind === 'assistant') transcript.update<AssistantBody>(id, () => ({ streaming: false }))
    else transcript.update<ToolBody>(id, closedCall)
  }
  // What was queued is kept as said, but a queued command doesn't start by itself on another day.
  for (const { text } of transcript.record.queued) transcript.add({ kind: 'user', text })
  transcript.notify('interrupted', 'This turn was interrupted when Sotto closed.')
  transcript.change({ inTurn: false, queued: [] })
}

function closedCall({ status, question }: ToolBody): Partial<ToolBody> {
  return {
    approval: undefined,
    ...(question?.status === 'open' && { question: { ...question, status: 'dismissed' } }),
    ...(status === 'running' && { status: 'stopped', error: literal('Sotto closed before this call ended.') }),
  }
}
