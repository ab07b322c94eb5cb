import type { ReactNode } from 'react'
import type { Entry, ToolBody } from '../../../src-preload/contract/entries.ts'
import { useEntries } from '../transcript/entries.ts'
import { ApprovalPrompt } from './ApprovalPrompt.tsx'
import { QuestionPrompt } from './QuestionPrompt.tsx'
import './Prompt.css'

function waits(entry: Entry): entry is Entry<ToolBody> {
  return entry.kind === 'tool' && (entry.approval !== undefined || entry.question?.status === 'open')
}

/** The oldest call that waits for the person. It sits by the composer, so it can't scroll out of sight. */
export function Prompt({ chatId }: { chatId: string }): ReactNode {
  const entry = useEntries(({ blocks }) => blocks?.find((block) => block.some(waits))?.find(waits))
  if (entry?.approval) return <ApprovalPrompt key={entry.approval.id} approval={entry.approval} call={entry} />
  if (entry?.question) return <QuestionPrompt key={entry.question.id} question={entry.question} chatId={chatId} />
  return null
}
