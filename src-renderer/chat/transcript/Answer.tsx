import { type ReactNode, useDeferredValue } from 'react'
import type { AssistantBody, Entry } from '../../../src-preload/contract/entries.ts'
import { CopyButton } from '../../ui/CopyButton.tsx'
import { Spinner } from '../../ui/Spinner.tsx'
import { Markdown } from '../markdown/Markdown.tsx'
import { useParts } from './entries.ts'
import { Fold } from './Fold.tsx'

export function Answer({ entry }: { entry: Entry<AssistantBody> }): ReactNode {
  // Deferred, so that typing goes first when the model is faster than the window.
  const { text, reasoning } = useDeferredValue(useParts(entry))
  const { streaming } = entry
  return (
    <>
      {reasoning.text && (
        <Fold summary="Reasoning">
          <Markdown {...reasoning} streaming={streaming} />
        </Fold>
      )}
      {text.text && (
        <div className="answer">
          <Markdown {...text} streaming={streaming} />
          {!streaming && <CopyButton label="Copy answer" text={text.text} />}
        </div>
      )}
      {streaming && !text.text && (
        <p className="entry-note">
          <Spinner /> Thinking
        </p>
      )}
    </>
  )
}
