import type { Entry, Question, ToolBody } from '../../src-preload/contract/entries.ts'
import { quoteAnswer } from './questions.ts'

/** A transcript as Markdown, for an export and for the model that summarizes it. */
export function toMarkdown(entries: Entry[]): string {
  return `${entries.flatMap(blocksOf).join('\n\n')}\n`
}

function blocksOf(entry: Entry): string[] {
  switch (entry.kind) {
    case 'user':
      return ['## Person', entry.text.text]
    case 'assistant':
      return entry.text.text ? ['## Sotto', entry.text.text] : []
    case 'tool':
      return toolBlocks(entry)
    case 'notice':
      return [entry.text.replace(/^/gm, '> ')]
  }
}

function toolBlocks({ name, by, status, args, question, result, error, display }: ToolBody): string[] {
  const blocks = [`### ${name} (${by === 'person' ? 'run by the person, ' : ''}${status})`, ...fields(args)]
  if (question) return [...blocks, answerLine(question)]
  return [...blocks, ...fields(error ?? result), ...(display.edit ? [fenced(display.edit.diff.text, 'diff')] : [])]
}

function answerLine(question: Question): string {
  const { status, text } = quoteAnswer(question)
  return text === undefined ? `Answer: (${status.replace('_', ' ')})` : `Answer:\n\n${fenced(text)}`
}

/** Text of many lines, such as a command's output, gets a block of its own, where it reads as it was printed. */
function fields(value: unknown): string[] {
  if (value === undefined) return []
  if (typeof value === 'string') return [fenced(value)]
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return [fenced(JSON.stringify(value), 'json')]
  const isLong = ([, field]: [string, unknown]): boolean => typeof field === 'string' && field.includes('\n')
  const { short = [], long = [] } = Object.groupBy(Object.entries(value), (field) => (isLong(field) ? 'long' : 'short'))
  const rest = short.length > 0 ? [fenced(JSON.stringify(Object.fromEntries(short)), 'json')] : []
  return [...rest, ...long.map(([, text]) => fenced(text))]
}

/** The fence is longer than any run of backticks inside, so the text can't close it. */
function fenced(text: string, language = 'text'): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`
}
