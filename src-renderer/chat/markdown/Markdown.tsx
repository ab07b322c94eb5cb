import type { ReactNode } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import type { Mark } from '../../../src-preload/contract/text.ts'
import { deferred } from '../../ui/deferred.tsx'

export interface MarkdownProps {
  text: string
  marks: Mark[]
  streaming?: boolean
}

/** About 25,000 tokens. Parsing more at once would hold up the window, so a longer text is shown as it was written. */
const MAX_FORMATTED_CHARS = 100_000

function Plain({ text }: MarkdownProps): ReactNode {
  return <div className="plain-text">{text}</div>
}

const Formatted = deferred(async () => (await import('./Formatted.tsx')).Formatted, Plain)

export function Markdown(props: MarkdownProps): ReactNode {
  if (props.text.length > MAX_FORMATTED_CHARS) return <Plain {...props} />
  // Thousands of nested quotes overflow the parser's stack.
  return (
    <ErrorBoundary fallback={<Plain {...props} />}>
      <Formatted {...props} />
    </ErrorBoundary>
  )
}

Markdown.preload = Formatted.preload
