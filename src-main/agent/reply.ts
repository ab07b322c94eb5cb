import type { AssistantBody } from '../../src-preload/contract/entries.ts'
import { decode } from '../masking/masked.ts'
import { NO_TEXT } from './masked-text.ts'
import type { Model, Reply, Request } from './providers/model.ts'
import type { Turn } from './turn.ts'

/** Asks the model and streams its reply into a new entry, through the masker: a model can write a secret too. */
export async function streamReply(turn: Turn, model: Model, request: Request): Promise<Reply & { entryId: number }> {
  const { transcript, masker } = turn
  const entryId = transcript.add({ kind: 'assistant', text: NO_TEXT, reasoning: NO_TEXT, streaming: true })
  const streams = { reasoning: masker.stream(), text: masker.stream() }
  let reply: Reply | undefined
  try {
    reply = await model.reply({
      ...request,
      onText: (part, text) => transcript.append(entryId, part, decode(streams[part].write(Buffer.from(text)))),
    })
    countUsage(turn, reply)
    return { ...reply, entryId }
  } finally {
    const complete = reply !== undefined && !reply.cut
    for (const part of ['reasoning', 'text'] as const)
      transcript.append(entryId, part, decode(streams[part].end(complete)))
    transcript.update<AssistantBody>(entryId, () => ({ streaming: false, usage: reply?.usage }))
  }
}

export function countUsage({ transcript }: Turn, { usage }: Reply): void {
  const { input, output, cached } = transcript.record.usage
  transcript.change({
    usage: { input: input + usage.input, output: output + usage.output, cached: cached + usage.cached },
  })
}
