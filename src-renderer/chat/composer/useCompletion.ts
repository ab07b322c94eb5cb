import { type KeyboardEvent, useEffect, useState } from 'react'
import type { ToolSummary } from '../../../src-preload/contract/chats.ts'
import { call } from '../../api.ts'
import { attempt } from '../../ui/attempt.ts'
import { completions, typedName } from './tools.ts'

export interface Completion {
  options: ToolSummary[]
  active?: ToolSummary
  /** Takes the arrow keys and Escape while the list is open, and says whether it did. */
  takesKey(event: KeyboardEvent): boolean
}

/** The tools that a draft of the form `/na` could mean. */
export function useCompletion(draft: string): Completion {
  const typed = typedName(draft)
  const [tools, setTools] = useState<ToolSummary[]>([])
  const [choice, setChoice] = useState({ draft, index: 0, dismissed: false })
  if (choice.draft !== draft) setChoice({ draft, index: 0, dismissed: false })

  // Asked for each time, since presets and MCP servers come and go.
  const wanted = typed !== undefined
  useEffect(() => {
    if (wanted) void attempt(call('tools.list').then(setTools))
  }, [wanted])

  const options = wanted && !choice.dismissed ? completions(tools, typed) : []

  function takesKey({ key }: KeyboardEvent): boolean {
    if (options.length === 0) return false
    const step = { ArrowDown: 1, ArrowUp: options.length - 1 }[key]
    if (step !== undefined) setChoice({ ...choice, index: (choice.index + step) % options.length })
    else if (key === 'Escape') setChoice({ ...choice, dismissed: true })
    else return false
    return true
  }
  return { options, active: options[choice.index], takesKey }
}
