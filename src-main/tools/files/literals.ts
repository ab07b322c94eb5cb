import { MARKER } from '../../../src-preload/contract/text.ts'

/** One piece of a ripgrep pattern: an escape, a simple class, a counted repeat, or one character. */
const TOKEN = /\\[pPxuUb]\{[^}]*\}|\\[pP].|\\[xuU][\da-fA-F]+|\\.|\[\^?\]?(?:\\.|[^\]\\[])*\]|\{[^}]*\}|./gsu
const PLAIN = /^(?:[^\\.^$|()[\]{}*+?\n]|\\[\\.^$|(){}*+?/-])$/u

/**
 * Texts of which every match of `pattern` in a masked file holds at least one, outside any marker. The real file then
 * holds it too, so a file without them need not be masked. `undefined` if no such texts are plain to see.
 */
export function requiredTexts(pattern: string): string[] | undefined {
  const tokens: string[] = pattern.match(TOKEN) ?? []
  // A lone bracket opens a nested class; the x flag changes what white space and # mean.
  if (tokens.includes('[') || /\(\?[a-zA-Z-]*x/.test(pattern)) return undefined
  const texts = runsOfEachBranch(tokens).map(longestOutsideMarkers)
  return texts.includes('') ? undefined : texts
}

/** For each alternative, its runs of plain characters that are in no group and under no repeat. */
function runsOfEachBranch(tokens: string[]): string[][] {
  let runs: string[] = []
  const branches = [runs]
  let run = ''
  let depth = 0
  for (const [index, token] of tokens.entries()) {
    if (depth === 0 && PLAIN.test(token) && !/^[*+?{]/.test(tokens[index + 1] ?? '')) {
      run += token.replace(/^\\/, '')
      continue
    }
    runs.push(run)
    run = ''
    if (token === '(') depth++
    if (token === ')') depth--
    if (token === '|' && depth === 0) {
      runs = []
      branches.push(runs)
    }
  }
  runs.push(run)
  return branches
}

/** A run has no bracket, so it either lies within a marker or does not overlap it. */
function longestOutsideMarkers(runs: string[]): string {
  return runs
    .filter((run) => !MARKER.includes(run.toUpperCase()))
    .reduce((longest, run) => (run.length > longest.length ? run : longest), '')
}
