import { MARKER } from '../../../src-preload/contract/text.ts'

const ESCAPE = /\\[pPxuUb]\{[^}]*\}|\\[pP].|\\[xuU][\da-fA-F]+|\\./
const SIMPLE_CLASS = /\[\^?\]?(?:\\.|[^\]\\[])*\]/
const GROUP_START = /\((?:\?(?:P?<[^>]*>|[a-zA-Z-]*:?))?/
const COUNTED_REPEAT = /\{[^}]*\}/
/** One piece of a pattern in ripgrep's syntax. */
const TOKEN = new RegExp(
  [ESCAPE, SIMPLE_CLASS, GROUP_START, COUNTED_REPEAT, /./].map(({ source }) => source).join('|'),
  'gsu',
)
/** A character that stands for itself, other than a bracket. */
const PLAIN = /^(?:[^\\.^$|()[\]{}*+?\n]|\\[\\.^$|(){}*+?/-])$/u
/** ripgrep refuses a pattern that is nested deeper. */
const MAX_DEPTH = 250

/**
 * Texts of which every match of `pattern` in a masked file holds at least one, outside any marker. The real file then
 * holds it too, so a file without them need not be masked. `undefined` if no such texts are plain to see.
 */
export function requiredTexts(pattern: string): string[] | undefined {
  const tokens: string[] = pattern.match(TOKEN) ?? []
  const groups = tokens.filter((token) => token.startsWith('('))
  // A lone bracket opens a nested class; the x flag changes what white space and # mean.
  if (tokens.includes('[') || groups.some((start) => /^\(\?[a-zA-Z-]*x/.test(start)) || groups.length > MAX_DEPTH)
    return undefined
  const texts = ofAlternatives(tokens)
  return texts.includes('') ? undefined : texts
}

/** Takes tokens up to the end of the group. An empty text stands for an alternative that requires nothing. */
function ofAlternatives(tokens: string[]): string[] {
  const texts = ofSequence(tokens)
  while (tokens.shift() === '|') texts.push(...ofSequence(tokens))
  return texts
}

/** Each group and each run of plain characters is required unless it is repeated. The longest is the most telling. */
function ofSequence(tokens: string[]): string[] {
  const required: string[][] = []
  let run = ''
  while (tokens.length > 0 && tokens[0] !== '|' && tokens[0] !== ')') {
    const token = tokens.shift() ?? ''
    const group = token.startsWith('(') ? ofAlternatives(tokens) : undefined
    const once = !/^[*+?{]/.test(tokens[0] ?? '')
    if (once && PLAIN.test(token)) {
      run += token.replace(/^\\/, '')
      continue
    }
    required.push([run], (once && group) || [''])
    run = ''
  }
  return [...required, [run]].reduce((best, texts) => (worth(texts) > worth(best) ? texts : best), [''])
}

/** A run has no bracket, so it either lies within a marker, and is worth nothing, or does not overlap one. */
function worth(texts: string[]): number {
  return Math.min(...texts.map((text) => (MARKER.includes(text.toUpperCase()) ? 0 : text.length)))
}
