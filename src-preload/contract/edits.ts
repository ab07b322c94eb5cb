import { z } from 'zod'
import { call } from './call.ts'

/** `gone` is an edit from before the app was last started, or one whose old bytes made way for newer ones. */
export type UndoState = 'undoable' | 'undone' | 'gone'

const edit = z.object({ undoId: z.string() })

export const editCalls = {
  'edits.state': call(edit).returns<UndoState>(),
  /** Fails, and changes nothing, if the file is no longer as the edit left it. */
  'edits.undo': call(edit).returns(),
}
