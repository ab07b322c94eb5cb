import type { Match, Row } from '../../src-preload/contract/outputs.ts'
import { indexOf } from './log-view.ts'

/**
 * Marks the matched text in the rows that `element` shows. It looks for the text that the worker found, so the
 * person's pattern never runs in the window. Returns the first range in the row of the match at `current`.
 */
export function highlight(element: Element, rows: Row[], matches: Match[], current?: number): Range | undefined {
  const [from, to] = [rows[0]?.offset ?? 0, rows.at(-1)?.end ?? 0]
  const all: Range[] = []
  let chosen: Range[] = []
  for (const { offset, found } of matches) {
    if (offset < from || offset >= to || !found) continue
    const text = element.children[indexOf(rows, offset)]?.querySelector('.log-text')
    const ranges = text ? rangesOf(text, found) : []
    all.push(...ranges)
    if (offset === current) chosen = ranges
  }
  CSS.highlights.set('match', new Highlight(...all))
  CSS.highlights.set('current-match', Object.assign(new Highlight(...chosen), { priority: 1 }))
  return chosen[0]
}

/** More than a screen's width of one row is never in sight at once. */
const MAX_RANGES_IN_ROW = 50

function rangesOf(element: Element, found: string): Range[] {
  const text = element.textContent
  const ranges: Range[] = []
  for (let at = text.indexOf(found); at >= 0 && ranges.length < MAX_RANGES_IN_ROW; ) {
    const range = new Range()
    range.setStart(...pointAt(element, at))
    range.setEnd(...pointAt(element, at + found.length))
    ranges.push(range)
    at = text.indexOf(found, at + found.length)
  }
  return ranges
}

/** The text node, and the place in it, of an index into the text of `element`. */
function pointAt(element: Element, index: number): [Node, number] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
  let left = index
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    if (left <= node.length) return [node, left]
    left -= node.length
  }
  return [element, 0]
}
