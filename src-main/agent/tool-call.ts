import type { ToolBody } from '../../src-preload/contract/entries.ts'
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
  const recorded = recordedArgs(turn, by, args)
  const entryId = transcript.add({
    kind: 'tool',
    by,
    callId: id === undefined ? undefined : masker.string(id),
    name: masker.name(name).text,
    args: recorded.value,
    status: 'running',
    labels: [],
    secrets: [],
    display: {},
  })
  const asker = { by, transcript, entryId, signal }
  let approving = new AbortController()
  let returned = false
  const caller: Caller = {
    by,
    chatId: transcript.record.id,
    workspace: transcript.record.workspace,
    signal,
    secrets,
    sawPlaceholder: by === 'agent' && transcript.record.sawPlaceholder,
    approve(...permissions) {
      // A command that the call left in the background outlives Stop, and can still ask for a host.
      const until = returned ? approving.signal : AbortSignal.any([signal, approving.signal])
      return turn.approvals.require(permissions, { ...asker, signal: until })
    },
    withdraw() {
      approving.abort()
      approving = new AbortController()
    },
    ask: (question, sensitive) => turn.questions.ask(question, sensitive, asker, secrets),
    show: (shown) => transcript.update<ToolBody>(entryId, ({ display }) => ({ display: { ...display, ...shown } })),
  }

  const outcome = await turn.tools.call(name, args, caller)
  returned = true
  transcript.update<ToolBody>(entryId, () => outcome)
  if (recorded.labels.length > 0 || holdsPlaceholder(JSON.stringify([outcome.result, outcome.error]))) {
    transcript.notePlaceholder()
  }
  return { ...outcome, entryId }
}

function recordedArgs({ masker, secrets }: Turn, by: Call['by'], args: unknown): ReturnType<typeof maskValue> {
  try {
    checkSize('The arguments', args)
  } catch {
    // The call itself is refused, and says why.
    return { value: literal('[too large to keep]'), labels: [] }
  }
  return maskValue(args, masker, by === 'person' ? { hold: secrets.holdPasted } : undefined)
}
