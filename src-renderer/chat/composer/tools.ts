import type { ToolSummary } from '../../../src-preload/contract/chats.ts'
import { fieldsOf } from '../transcript/describe-tool.ts'

/** The name in a draft that is `/name` and nothing more. */
export const typedName = (draft: string): string | undefined => /^\/([\w.:-]*)$/.exec(draft)?.[1]

/** The tools whose names hold `typed`, those that start with it first. */
export function completions(tools: ToolSummary[], typed: string): ToolSummary[] {
  const position = ({ name }: ToolSummary): number => name.toLowerCase().indexOf(typed.toLowerCase())
  const rank = (tool: ToolSummary): number => (tool.name === typed ? -1 : Math.sign(position(tool)))
  return tools.filter((tool) => position(tool) >= 0).sort((a, b) => rank(a) - rank(b))
}

export function needsArguments({ schema }: ToolSummary): boolean {
  const { required } = fieldsOf(schema)
  return Array.isArray(required) && required.length > 0
}
