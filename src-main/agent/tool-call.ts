import type { ToolBody } from '../../src-preload/contract/entries.ts'
import type { MaskedJson } from '../../src-preload/contract/text.ts'
import { literal } from '../masking/masked.ts'
import { maskValue } from '../secrets/walk.ts'
import { checkSize } from '../tools/limits.ts'
import type { Outcome } from '../tools/seam.ts'
import type { Caller } from '../tools/tool.ts'
import { holdsPlaceholder } from './masked-text.ts'
import type { Turn } from './turn.ts'

export interface Call {
  by: 'agent' | 'person'
  id?: string
  name: string
  args: unknown
}

/** Runs one tool in a live turn and keeps its entry up to date. The tool gets the real arguments, the entry masked ones. */
export async function callTool(turn: Turn, { by, id, name, args }: Call): Promise<Outcome & { entryId: number }> {
  const { transcript, masker, secrets, signal } = turn
  const entryId = transcript.add({
    kind: 'tool',
    by,
    callId: id === undefined ? undefined : masker.string(id),
    name: masker.string(name),
    args: recordedArgs(turn, by, args),
    status: 'running',
    labels: [],
    secrets: [],
    display: {},
  })
  const asker = { by, transcript, entryId, signal }
  let approving = new AbortController()
  const caller: Caller = {
    by,
    chatId: transcript.record.id,
    workspace: transcript.record.workspace,
    signal,
    secrets,
    sawPlaceholder: by === 'agent' && transcript.record.sawPlaceholder,
    approve: (...permissions) =>
      turn.approvals.require(permissions, { ...asker, signal: AbortSignal.any([signal, approving.signal]) }),
    withdraw() {
      approving.abort()
      approving = new AbortController()
    },
    ask: (question, sensitive) => turn.questions.ask(question, sensitive, asker, secrets),
    show: (shown) => transcript.update<ToolBody>(entryId, ({ display }) => ({ display: { ...display, ...shown } })),
  }

  const outcome = await turn.tools.call(name, args, caller)
  transcript.update<ToolBody>(entryId, () => outcome)
  if (!transcript.record.sawPlaceholder && holdsPlaceholder(JSON.stringify(outcome.result ?? null))) {
    transcript.change({ sawPlaceholder: true })
  }
  return { ...outcome, entryId }
}

function recordedArgs({ masker, secrets }: Turn, by: Call['by'], args: unknown): MaskedJson {
  try {
    checkSize('The arguments', args)
  } catch {
    // The call itself is refused, and says why.
    return literal('[too large to keep]')
  }
  return maskValue(args, masker, by === 'person' ? { hold: secrets.holdPasted } : undefined).value
}
