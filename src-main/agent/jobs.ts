// What a turn can be asked to do: the composer's text, a tool's form, the tour, or going on after an error.
import type { MaskedText } from '../../src-preload/contract/text.ts'
import type { ToolRegistry } from '../tools/registry.ts'
import { runAgent } from './loop.ts'
import { callTool } from './tool-call.ts'
import type { Turn } from './turn.ts'

export interface Job {
  /** What the person typed, or words for it. It names a new chat and stands in the queue. */
  text: string
  run(turn: Turn, masked: MaskedText): Promise<unknown>
}

/** `!command` runs a command and `/tool {json}` a tool. Anything else, such as `/etc/hosts is empty`, is for the model. */
export function composerJob(text: string, tools: ToolRegistry): Job {
  const command = /^\s*!(.*)$/s.exec(text)?.[1]?.trim()
  if (command === '') throw new Error('Type a command after the "!".')
  if (command) return { ...toolJob('run_command', { command }), text }

  const [, name, rest = ''] = /^\s*\/([\w-]+)(?:\s+(.*))?$/s.exec(text) ?? []
  if (name && tools.get(name)) return { ...toolJob(name, parseArguments(name, rest.trim(), tools)), text }
  if (name && /^(\{|$)/.test(rest)) throw new Error('There is no tool of that name. Type "/" to see them all.')
  return { text, run: sendMessage }
}

export function toolJob(name: string, args: unknown): Job {
  return { text: `/${name}`, run: (turn) => callTool(turn, { by: 'person', name, args }) }
}

export const resumeJob: Job = { text: 'Go on', run: runAgent }

async function sendMessage(turn: Turn, text: MaskedText): Promise<void> {
  turn.transcript.add({ kind: 'user', text })
  if (text.marks.length > 0) turn.transcript.notePlaceholder()
  await runAgent(turn)
}

/** JSON, or plain words for the tool's first argument: `/generate_secret database password`. */
function parseArguments(name: string, text: string, tools: ToolRegistry): unknown {
  if (!text) return {}
  const [first] = Object.keys(tools.get(name)?.schema.properties ?? {})
  if (first && !text.startsWith('{')) return { [first]: text }
  try {
    return JSON.parse(text)
  } catch {
    // The parser's own message quotes the text.
    throw new Error(`What follows /${name} is not valid JSON.`)
  }
}
