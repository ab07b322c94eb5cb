import type { ReactNode } from 'react'
import type { Entry, UserBody } from '../../../src-preload/contract/entries.ts'
import { MaskedSpan } from '../../secrets/MaskedSpan.tsx'
import { Badge } from '../../ui/Badge.tsx'
import { count } from '../../ui/format.ts'
import { Fold } from './Fold.tsx'

/** Longer than this, a message is mostly something pasted, and would push the chat out of sight. */
const FOLD_CHARS = 4000
const START_CHARS = 120

/** A message from the person. */
export function Said({ entry: { text, at } }: { entry: Entry<UserBody> }): ReactNode {
  const whole = <MaskedSpan text={text} />
  const start = (
    <>
      <span className="truncate">{text.text.slice(0, START_CHARS)}</span>
      <Badge>{count(text.text.length, 'character')}</Badge>
    </>
  )
  return (
    <div className="entry-user plain-text" dir="auto" title={new Date(at).toLocaleString()}>
      {text.text.length > FOLD_CHARS ? <Fold summary={start}>{whole}</Fold> : whole}
    </div>
  )
}
