// Text is looked for in the masked file, so that whether it is found never depends on a secret. The change is then made
// in the real bytes. Strings here are Latin-1: one character a byte, which carries any encoding through unharmed.
import { MARKER } from '../../../src-preload/contract/text.ts'
import { type Excerpt, render } from './excerpt.ts'
import { lineEndOf, withLineEnd } from './line-ends.ts'
import { occurrences } from './occurrences.ts'

export interface Replacement {
  oldText: string
  newText: string
  all: boolean
  /** Called with new text whose markers, if it has any, stand for no secret of the file. */
  checkNew(text: string): void
}

/** Far more than a rename needs. It bounds the time and memory of an edit. */
const MAX_REPLACEMENTS = 10_000

/** How far before a marker the name of its secret is looked for. */
const NAME_REACH = 200

/** A file as the model sees it. */
class View {
  readonly text: string
  /** The real value behind each marker, by the marker's index. A marker that the file itself holds is not here. */
  readonly secrets = new Map<number, string>()

  constructor(file: Excerpt) {
    this.text = render(file).toString('latin1')
    let shift = 0
    for (const { start, end } of file.spans) {
      this.secrets.set(start + shift, file.bytes.toString('latin1', start, end))
      shift += MARKER.length - (end - start)
    }
  }

  /** Where `text` stands, as long as it takes each marker whole or not at all. */
  find(text: string, all: boolean): number[] {
    const found: number[] = []
    const enough = all ? MAX_REPLACEMENTS + 1 : 2
    let free = 0
    for (const at of occurrences(this.text, text)) {
      if (at < free || this.#splitsMarker(at) || this.#splitsMarker(at + text.length)) continue
      if (found.push(at) === enough) break
      // A single replacement is ambiguous even if the other place overlaps it.
      if (all) free = at + text.length
    }
    return found
  }

  /** `text` with each of its markers, in order, turned into what that marker is in the range from `start` to `end`. */
  fill(text: string, start: number, end: number): string {
    const markers = this.text.slice(start, end)
    let at = -1
    return text.replaceAll(MARKER, () => {
      at = markers.indexOf(MARKER, at + 1)
      return this.secrets.get(start + at) ?? MARKER
    })
  }

  real(start: number, end: number): string {
    return this.fill(this.text.slice(start, end), start, end)
  }

  #splitsMarker(at: number): boolean {
    for (let back = 1; back < MARKER.length; back++) if (this.secrets.has(at - back)) return true
    return false
  }
}

export function replace(file: Excerpt, replacement: Replacement, maxBytes: number): { bytes: Buffer; count: number } {
  const view = new View(file)
  const { oldText, newText, found } = locate(view, file, replacement)
  if (file.bytes.length + found.length * (newText.length - oldText.length) > maxBytes) {
    throw new Error('The edit would make the file too large for the file tools.')
  }
  const hasSecret = (at: number): boolean => view.real(at, at + oldText.length) !== oldText
  const carries = found.some(hasSecret)
  if (carries && !keepsMarkers(oldText, newText)) {
    throw new Error(
      `Nothing was changed, because the edit would remove, replace or move a secret that shows as ${MARKER}. ` +
        'Edit the text around it, and leave the marker out of old_text and new_text.',
    )
  }
  replacement.checkNew(carries ? newText.replaceAll(MARKER, '') : newText)

  const parts: string[] = []
  let from = 0
  for (const at of found) {
    parts.push(view.real(from, at))
    from = at + oldText.length
    parts.push(carries ? view.fill(newText, at, from) : newText)
  }
  parts.push(view.real(from, view.text.length))
  return { bytes: Buffer.from(parts.join(''), 'latin1'), count: found.length }
}

/** Tries the file's own line ends first; a file with both kinds may need the text as it was given, or with the other. */
function locate(view: View, file: Excerpt, given: Replacement): { oldText: string; newText: string; found: number[] } {
  const others = given.oldText.includes('\n') ? ([undefined, '\n', '\r\n'] as const) : []
  for (const lineEnd of [lineEndOf(file.bytes), ...others]) {
    const spell = (text: string): string => Buffer.from(lineEnd ? withLineEnd(text, lineEnd) : text).toString('latin1')
    const oldText = spell(given.oldText)
    const found = view.find(oldText, given.all)
    if (found.length > MAX_REPLACEMENTS) throw new Error(`old_text occurs more than ${MAX_REPLACEMENTS} times.`)
    if (found.length > 1 && !given.all) {
      throw new Error('old_text occurs more than once. Add the lines around it to make it unique, or set replace_all.')
    }
    if (found.length > 0) return { oldText, newText: spell(given.newText), found }
  }
  throw new Error('old_text was not found. It must be exactly as read_file shows it, white space included.')
}

/**
 * Whether each marker of `newText` surely means the secret at the same place in `oldText`: the same word leads up to it.
 * Where two secrets have the same word, only the text between them tells them apart, so that must not change.
 */
function keepsMarkers(oldText: string, newText: string): boolean {
  const before = oldText.split(MARKER).slice(0, -1)
  const after = newText.split(MARKER).slice(0, -1)
  const names = before.map(lastWord)
  const distinct = new Set(names).size === names.length
  return (
    before.length === after.length &&
    after.every((part, index) => (distinct || index === 0 ? lastWord(part) === names[index] : part === before[index]))
  )
}

function lastWord(text: string): string | undefined {
  return text.slice(-NAME_REACH).match(/\w+/g)?.at(-1)
}
