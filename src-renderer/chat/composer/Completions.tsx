import { type ReactNode, useEffect } from 'react'
import type { ToolSummary } from '../../../src-preload/contract/chats.ts'
import type { Completion } from './useCompletion.ts'

export const COMPLETIONS_ID = 'completions'
export const optionId = ({ name }: ToolSummary): string => `completion-${name}`

/** The focus stays in the composer, which points here with `aria-activedescendant`. */
export function Completions({ options, active, onPick }: Completion & { onPick(tool: ToolSummary): void }): ReactNode {
  useEffect(() => {
    if (active) document.getElementById(optionId(active))?.scrollIntoView({ block: 'nearest' })
  }, [active])

  return (
    <div id={COMPLETIONS_ID} className="completions" role="listbox" aria-label="Tools" tabIndex={0}>
      {options.map((tool) => (
        <div
          key={tool.name}
          id={optionId(tool)}
          role="option"
          aria-label={tool.name}
          aria-selected={tool === active}
          tabIndex={-1}
          onMouseDown={(event) => {
            event.preventDefault()
            onPick(tool)
          }}
        >
          <code>/{tool.name}</code>
          <span className="muted small truncate">{tool.description}</span>
        </div>
      ))}
    </div>
  )
}
