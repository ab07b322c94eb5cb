import { memo, type ReactNode } from 'react'
import type { Entry } from '../../../src-preload/contract/entries.ts'
import { Answer } from './Answer.tsx'
import { Notice } from './Notice.tsx'
import { Said } from './Said.tsx'
import { ToolCard } from './ToolCard.tsx'

interface Props {
  entry: Entry
  found: boolean
  /** It is the last entry of a chat in which nothing is running. */
  resumable: boolean
}

export const EntryView = memo(({ entry, found, resumable }: Props) => (
  <div className="entry" data-kind={entry.kind} data-found={found}>
    {bodyOf(entry, resumable)}
  </div>
))

function bodyOf(entry: Entry, resumable: boolean): ReactNode {
  switch (entry.kind) {
    case 'user':
      return <Said entry={entry} />
    case 'assistant':
      return <Answer entry={entry} />
    case 'tool':
      return <ToolCard entry={entry} />
    case 'notice':
      return <Notice entry={entry} resumable={resumable} />
  }
}
