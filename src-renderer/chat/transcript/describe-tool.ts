import {
  FilePen,
  FileText,
  FolderTree,
  Globe,
  Keyboard,
  KeyRound,
  type LucideIcon,
  MessageCircleQuestion,
  ScrollText,
  Search,
  Square,
  SquareTerminal,
  Wrench,
} from 'lucide-react'
import type { ToolBody } from '../../../src-preload/contract/entries.ts'
import type { MaskedJson } from '../../../src-preload/contract/text.ts'
import type { Tone } from '../../ui/Badge.tsx'

/** For each built-in tool: its icon, what its card is called, and the arguments that say what it worked on. */
const BUILT_IN = new Map<string, [LucideIcon, string, ...string[]]>([
  ['run_command', [SquareTerminal, '', 'command']],
  ['send_input', [Keyboard, 'Send input']],
  ['stop_command', [Square, 'End command']],
  ['read_output', [ScrollText, 'Read output']],
  ['search_output', [Search, 'Search output', 'pattern']],
  ['generate_secret', [KeyRound, 'Generate secret', 'label']],
  ['store_secret', [KeyRound, 'Store secret', 'name']],
  ['ask_user', [MessageCircleQuestion, 'Question']],
  ['http_request', [Globe, 'Request', 'method', 'url']],
  ['read_file', [FileText, 'Read', 'path']],
  ['write_file', [FilePen, 'Write', 'path']],
  ['edit_file', [FilePen, 'Edit', 'path']],
  ['list_files', [FolderTree, 'List files', 'path']],
  ['search_files', [Search, 'Search files', 'pattern']],
])

/** More than fits the line. The whole of it is among the arguments. */
const SUBJECT_CHARS = 300

const ANSWERS = { answered: 'Answered', dismissed: 'Dismissed', timed_out: 'Timed out' }

/** The fields of an object, and none for any other JSON. */
export function fieldsOf(value: MaskedJson | undefined): Record<string, MaskedJson> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : {}
}

export function headingOf({ name, args }: ToolBody): { icon: LucideIcon; title: string; subject: string } {
  const [icon, title, ...keys] = BUILT_IN.get(name) ?? [Wrench, name]
  const subject = keys
    .map((key) => fieldsOf(args)[key])
    .filter((value) => typeof value === 'string')
    .join(' ')
    .slice(0, SUBJECT_CHARS)
    .trim()
    .replace(/\n+/g, ' ↵ ')
  return { icon, title: title || (subject ? '' : name), subject }
}

/** What is worth a badge. A call that runs, or that simply worked, has none. */
export function badgeOf(call: ToolBody): { tone: Tone; text: string } | undefined {
  const asked = call.question?.status
  if (call.approval || asked === 'open') return { tone: 'info', text: 'Waiting for you' }
  if (asked && call.status !== 'stopped') return { tone: 'neutral', text: ANSWERS[asked] }
  if (call.status === 'failed') return { tone: 'error', text: 'Failed' }
  if (call.status === 'denied') return { tone: 'neutral', text: 'Denied' }
  if (call.status === 'stopped') return { tone: 'neutral', text: 'Stopped' }
  if (call.name !== 'run_command' && call.name !== 'send_input') return undefined
  const { exit_code: exitCode, timed_out: timedOut, signal } = fieldsOf(call.result)
  if (timedOut === true) return { tone: 'warning', text: 'Timed out' }
  if (typeof exitCode === 'number' && exitCode !== 0) return { tone: 'error', text: `Exit ${exitCode}` }
  return typeof signal === 'string' ? { tone: 'error', text: signal } : undefined
}
