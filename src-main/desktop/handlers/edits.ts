import type { Handlers } from '../../../src-preload/contract/call.ts'
import type { editCalls } from '../../../src-preload/contract/edits.ts'
import type { Services } from '../services.ts'

export function editHandlers({ edits }: Services): Handlers<typeof editCalls> {
  return {
    'edits.state': ({ undoId }) => edits.state(undoId),
    'edits.undo': ({ undoId }) => edits.undo(undoId),
  }
}
