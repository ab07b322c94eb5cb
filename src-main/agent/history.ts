// The model's view of a chat, derived from the same entries that the person sees.
import type { AssistantBody, Entry, NoticeBody, ToolBody, UserBody } from '../../src-preload/contract/entries.ts'
import type { Masked } from '../../src-preload/contract/text.ts'
import { join, literal } from '../masking/masked.ts'
import type { Masker } from '../masking/masker.ts'
import { isRecord } from '../tools/json.ts'
import { forModel } from '../tools/seam.ts'
import { describeLabel } from './masked-text.ts'
import type { Message, ReplyPart, ResultPart } from './providers/model.ts'
import type { Transcript } from './transcript.ts'

/**
 * What a provider wants back unchanged while a turn lasts, by entry: a reply's signed reasoning and a call's signature.
 * It is opaque and may encode anything that the model read, so it is never stored.
 */
export type Signed = Map<number, { thoughts?: ReplyPart[]; signature?: ReplyPart['providerOptions'] }>

/** What every provider takes as a call's id or a tool's name. A chat can move to a stricter one than it began with. */
const PORTABLE = /^[\w-]{1,64}$/
/** Claude refuses a request that ends in a reply, as one would that goes on from a reply that was cut off. */
const GO_ON = literal('[Your reply was cut off here.]')

/** The entries that the model still sees: the last summary, the request that it interrupted, and all since. */
export function visibleEntries(transcript: Transcript): Entry[] {
  const summary = transcript.latest('notice', 'summary')
  if (!summary) return transcript.entries()
  const request = transcript.latest('kind', 'user', summary.id)
  return [summary, ...(request ? [request] : []), ...transcript.entries({ from: summary.id + 1 })]
}

export function toMessages(entries: Entry[], signed: Signed, masker: Masker): Message[] {
  const messages: Message[] = []
  const callIds = new Set<string>()
  let reply: ReplyPart[] = []
  let results: ResultPart[] = []

  for (const entry of entries) {
    if (entry.kind === 'assistant') {
      reply = replyParts(entry, signed)
      results = []
      messages.push({ role: 'assistant', content: reply }, { role: 'tool', content: results })
    } else if (entry.kind === 'tool' && entry.by === 'agent') {
      // Some local servers number the calls of every reply from zero, and others refuse an id that they have seen.
      const { callId = literal(''), name } = entry
      const call = {
        toolCallId: PORTABLE.test(callId) && !callIds.has(callId) ? callId : masker.string(`entry_${entry.id}`),
        toolName: PORTABLE.test(name) ? name : literal('unknown_tool'),
      }
      callIds.add(call.toolCallId)
      const input = isRecord(entry.args) ? entry.args : {}
      reply.push({ type: 'tool-call', ...call, input, providerOptions: signed.get(entry.id)?.signature })
      const type = entry.status === 'done' ? 'text' : 'error-text'
      results.push({ type: 'tool-result', ...call, output: { type, value: resultText(entry, masker) } })
    } else if (entry.kind === 'notice' && entry.notice === 'error') {
      if (messages.at(-1)?.content === results && results.length === 0 && reply.length > 0) {
        messages.push({ role: 'user', content: GO_ON })
      }
    } else {
      const content = personText(entry, masker)
      if (content?.trim()) messages.push({ role: 'user', content })
    }
  }
  return messages.filter(({ content }) => content.length > 0)
}

function replyParts(entry: Entry<AssistantBody>, signed: Signed): ReplyPart[] {
  const { text } = entry.text
  return [...(signed.get(entry.id)?.thoughts ?? []), ...(text.trim() ? [{ type: 'text' as const, text }] : [])]
}

function resultText({ status, ...outcome }: ToolBody, masker: Masker): Masked {
  // A command that a crash cut has no result, but what it had printed is kept.
  const { outputId } = outcome.display
  const result = outcome.result ?? (outputId ? { output_id: masker.string(outputId) } : outcome.result)
  return forModel({ ...outcome, result, status: status === 'running' ? 'stopped' : status })
}

function personText(entry: UserBody | ToolBody | NoticeBody, masker: Masker): Masked | undefined {
  if (entry.kind === 'tool') {
    const call = masker.string(
      `[The person ran ${entry.name} themselves, with ${JSON.stringify(entry.args)}. It gave:]`,
    )
    return join([call, resultText(entry, masker)], '\n')
  }
  if (entry.kind === 'user') {
    const hidden = [...new Set(entry.text.marks.map(describeLabel))].join('; ')
    if (!hidden) return entry.text.text
    return join([entry.text.text, masker.string(`[Sotto hid a secret in this message: ${hidden}.]`)], '\n\n')
  }
  switch (entry.notice) {
    case 'summary':
      return join([literal('[A summary stands for the earlier part of this chat:]'), entry.text], '\n\n')
    case 'stopped':
      return literal('[The person stopped the turn here.]')
    case 'interrupted':
      return literal('[The app closed here, in mid-turn. Check what was done, then go on.]')
    case 'error':
    case 'guide':
      return undefined
  }
}
