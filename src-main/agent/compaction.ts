// Before a chat outgrows the model's context, a summary takes the place of its entries. The person still sees them all.
import type { Entry } from '../../src-preload/contract/entries.ts'
import type { Masked } from '../../src-preload/contract/text.ts'
import { join, literal, slice } from '../masking/masked.ts'
import { unlessAborted } from '../tools/abort.ts'
import { toMarkdown } from './markdown.ts'
import { ModelFailure } from './providers/failure.ts'
import type { Model } from './providers/model.ts'
import { countUsage } from './reply.ts'
import type { Turn } from './turn.ts'

/** Low for prose, so that logs and code are not underestimated. */
const CHARACTERS_A_TOKEN = 3
/** Leaves room for the next reply and its tool results. */
const FULL_SHARE = 0.8
/** A chat below this fits any model that can hold the tools at all, so the provider is not asked for its size. */
const SURELY_FITS_TOKENS = 6000
/** The summary is asked for with less and less of the chat, down to this. */
const LEAST_CHARACTERS = 4000
const OUTPUTS_LISTED = 50

const TASK =
  literal(`Summarize this chat between a person and an agent, so that the agent can go on from the summary alone.
Keep what the person asked for and ruled out, what is done and what is left, decisions, paths and errors,
and the ids of outputs, shells and secret handles that still matter. Write only the summary.`)

export async function isNearlyFull(entries: Entry[], model: Model): Promise<boolean> {
  // With no reply since the last summary, there is nothing to fold into another.
  if (!entries.some((entry) => entry.kind === 'assistant' || entry.kind === 'tool')) return false
  const tokens = entries.reduce((total, entry) => {
    // The provider's own count covers everything up to and including its reply.
    if (entry.kind === 'assistant' && entry.usage?.input) return entry.usage.input + entry.usage.output
    return total + JSON.stringify(entry).length / CHARACTERS_A_TOKEN
  }, 0)
  return tokens > SURELY_FITS_TOKENS && tokens > (await model.context()) * FULL_SHARE
}

export async function compact(turn: Turn, model: Model, visible: Entry[]): Promise<void> {
  const chat = turn.masker.string(toMarkdown(visible))
  const room = (await unlessAborted(model.context(), turn.signal)) * FULL_SHARE * CHARACTERS_A_TOKEN
  const summary = await summarize(turn, model, chat, Math.min(room, chat.length))
  turn.transcript.notify(
    'summary',
    summary + outputList(turn.entries.withOutput(turn.transcript.record.id, OUTPUTS_LISTED)),
  )
}

async function summarize(turn: Turn, model: Model, chat: Masked, room: number): Promise<string> {
  try {
    const reply = await model.reply({
      chatId: turn.transcript.record.id,
      instructions: TASK,
      messages: [{ role: 'user', content: join([withoutMiddle(chat, room), TASK], '\n\n') }],
      tools: [],
      signal: turn.signal,
    })
    countUsage(turn, reply)
    if (!reply.text.trim()) throw new Error('The chat is too long for the model, which gave no summary of it.')
    return reply.text
  } catch (error) {
    if (!(error instanceof ModelFailure && error.tooLong) || room < LEAST_CHARACTERS) throw error
    return summarize(turn, model, chat, room / 2)
  }
}

/** The start says what the work is and the end where it stands. */
function withoutMiddle(text: Masked, room: number): Masked {
  if (text.length <= room) return text
  return join([slice(text, 0, room / 4), literal('[…]'), slice(text, (-room * 3) / 4)], '\n\n')
}

/** Written here and not by the model, so that no id is lost or miscopied. */
function outputList(entries: Entry[]): string {
  const lines = entries.flatMap((entry) =>
    entry.kind === 'tool' && entry.display.outputId
      ? [`- ${entry.display.outputId}: ${entry.name} ${JSON.stringify(entry.args).slice(0, 160)}`]
      : [],
  )
  if (lines.length === 0) return ''
  return `\n\nThe latest outputs, for read_output and search_output:\n${lines.join('\n')}`
}
