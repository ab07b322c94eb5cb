// The agent's turn: ask the model, run the tools that it calls, and go round until it calls none.
import type { Entry } from '../../src-preload/contract/entries.ts'
import type { Masker } from '../masking/masker.ts'
import { unlessAborted } from '../tools/abort.ts'
import { compact, isNearlyFull } from './compaction.ts'
import { type Signed, toMessages, visibleEntries } from './history.ts'
import { instructionsFor } from './instructions.ts'
import { holdsPlaceholder } from './masked-text.ts'
import { ModelFailure } from './providers/failure.ts'
import type { Model, Reply, ReplyPart } from './providers/model.ts'
import { streamReply } from './reply.ts'
import { markersIn, scrubEntry } from './scrub.ts'
import { callTool } from './tool-call.ts'
import type { Turn } from './turn.ts'
import { checkWorkspace } from './workspace.ts'

/** A model that goes round in circles stops spending here. The person can tell it to go on. */
const MAX_STEPS = 500

const CUT = {
  length: "The reply was cut off at the model's limit on length.",
  'content-filter': "The reply was cut off by the provider's content filter.",
}

export async function runAgent(turn: Turn): Promise<void> {
  const { transcript, masker, signal } = turn
  await checkWorkspace(transcript.record.workspace)
  const model = await unlessAborted(turn.providers.open(transcript.record.model), signal)
  const instructions = await unlessAborted(instructionsFor(turn), signal)
  if (holdsPlaceholder(instructions)) transcript.notePlaceholder()
  const signed: Signed = new Map()
  let lastSent = ''
  let overflowed = false

  for (let step = 0; step < MAX_STEPS; step++) {
    const tools = turn.tools.summaries()
    const entries = await entriesToSend(turn, model, overflowed)
    // A provider refuses signed reasoning once anything that came before it has changed.
    const sent = [tools, ...toMessages(entries, new Map(), masker)].map((part) => JSON.stringify(part)).join()
    if (!sent.startsWith(lastSent)) signed.clear()
    lastSent = sent

    const messages = toMessages(entries, signed, masker)
    const request = { chatId: transcript.record.id, instructions, messages, tools, signal }
    const reply = await streamReply(turn, model, request).catch((error) => {
      if (!(error instanceof ModelFailure && error.tooLong) || overflowed) throw error
    })
    overflowed = !reply
    if (!reply) continue
    if (reply.cut) throw new Error(CUT[reply.cut])
    if (reply.calls.length === 0) {
      if (step === 0 && !reply.text.trim()) throw new Error('The model sent an empty reply.')
      return
    }

    signed.set(reply.entryId, { thoughts: unchangedThoughts(reply, masker) })
    for (const call of reply.calls) {
      const { entryId } = await callTool(turn, { by: 'agent', ...call })
      signed.set(entryId, { signature: call.signature })
      signal.throwIfAborted()
    }
  }
  throw new Error(`The agent paused after ${MAX_STEPS} steps in one turn.`)
}

/** The chat, made to fit, and without any value that has become known since it was stored. */
async function entriesToSend(turn: Turn, model: Model, overflowed: boolean): Promise<Entry[]> {
  const { transcript, masker, signal } = turn
  let stored = visibleEntries(transcript)
  if (overflowed || (await unlessAborted(isNearlyFull(stored, model), signal))) {
    await compact(turn, model, stored)
    stored = visibleEntries(transcript)
  }
  const entries = stored.map((entry) => scrubEntry(entry, masker))
  if (markersIn(entries) > markersIn(stored)) transcript.notePlaceholder()
  return entries
}

/** Reasoning that held a secret no longer fits its signature once masked, so none of that reply's goes back. */
function unchangedThoughts({ thoughts }: Reply, masker: Masker): ReplyPart[] {
  const parts = thoughts.map(({ text, signature }) => ({
    type: 'reasoning' as const,
    text: masker.string(text),
    providerOptions: signature,
  }))
  return parts.every((part, index) => part.text === thoughts[index]?.text) ? parts : []
}
