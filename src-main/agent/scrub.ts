// Takes a value that has become known out of everything that the chats have stored.
import { setImmediate } from 'node:timers/promises'
import type { Entry, ToolBody } from '../../src-preload/contract/entries.ts'
import { MARKER } from '../../src-preload/contract/text.ts'
import type { Masker } from '../masking/masker.ts'
import type { Scrubbable } from '../secrets/scrub.ts'
import { maskValue } from '../secrets/walk.ts'
import type { ChatRecord } from '../store/chats.ts'
import type { EntryStore } from '../store/entries.ts'
import type { Approvals } from './approvals/approvals.ts'
import { maskAgain, maskPermission } from './masked-text.ts'
import type { Transcript } from './transcript.ts'

/** Few enough that the window stays responsive between two slices. */
const ENTRIES_A_SLICE = 100

interface Parts {
  entries: EntryStore
  approvals: Approvals
  transcripts(): Transcript[]
  onRewritten(): void
}

export function scrubbableChats({ entries, approvals, transcripts, onRewritten }: Parts): Scrubbable {
  async function eachEntry(visit: (entry: Entry) => void): Promise<void> {
    for (let after = 0; ; await setImmediate()) {
      for (const transcript of transcripts()) transcript.flush()
      const slice = entries.after(after, ENTRIES_A_SLICE)
      for (const entry of slice) visit(entry)
      const last = slice.at(-1)
      if (!last) return
      after = last.id
    }
  }

  return {
    async count(masker, signal) {
      let count = 0
      await eachEntry((entry) => {
        signal.throwIfAborted()
        count += markersIn(scrubEntry(entry, masker)) - markersIn(entry)
      })
      return count
    },

    async scrub(masker, progress) {
      await eachEntry((entry) => {
        const scrubbed = scrubEntry(entry, masker)
        if (JSON.stringify(scrubbed) !== JSON.stringify(entry)) {
          entries.save(scrubbed)
          transcripts()
            .find(({ record }) => record.id === entry.chatId)
            ?.notePlaceholder()
        }
        if (entry.id % ENTRIES_A_SLICE === 0) progress(entry.id / entries.newestId)
      })
      for (const transcript of transcripts()) transcript.change(scrubRecord(transcript.record, masker))
      for (const { id, description } of approvals.remembered) {
        if (masker.string(description) !== description) approvals.forget(id)
      }
      onRewritten()
    },
  }
}

export function markersIn(entries: Entry | Entry[]): number {
  return JSON.stringify(entries).split(MARKER).length
}

function scrubRecord({ title, queued }: ChatRecord, masker: Masker): Partial<ChatRecord> {
  return { title: masker.string(title), queued: queued.map(({ id, text }) => ({ id, text: maskAgain(text, masker) })) }
}

/** Field by field, since a short value such as `done` must not be taken out of an entry's own vocabulary. */
export function scrubEntry(entry: Entry, masker: Masker): Entry {
  switch (entry.kind) {
    case 'user':
      return { ...entry, text: maskAgain(entry.text, masker) }
    case 'assistant':
      return { ...entry, text: maskAgain(entry.text, masker), reasoning: maskAgain(entry.reasoning, masker) }
    case 'notice':
      return { ...entry, text: masker.string(entry.text) }
    case 'tool':
      return { ...entry, ...scrubCall(entry, masker) }
  }
}

function scrubCall(call: ToolBody, masker: Masker): Partial<ToolBody> {
  const { args, result, error, secrets, display, approval, question } = call
  const { edit } = display
  return {
    args: maskValue(args, masker).value,
    result: result === undefined ? undefined : maskValue(result, masker).value,
    error: error && masker.string(error),
    secrets: secrets.map((secret) => ({ ...secret, label: masker.string(secret.label) })),
    display: {
      ...display,
      edit: edit && { ...edit, path: masker.string(edit.path), diff: maskAgain(edit.diff, masker) },
    },
    approval: approval && {
      ...approval,
      permissions: approval.permissions.map((permission) => maskPermission(permission, masker)),
      rememberAs: approval.rememberAs && masker.string(approval.rememberAs),
    },
    question: question && {
      ...question,
      text: masker.string(question.text),
      answer: question.answer && maskAgain(question.answer, masker),
    },
  }
}
