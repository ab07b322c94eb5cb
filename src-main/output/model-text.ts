// Text as a model gets it: without colour, and measured as the JSON that it travels in.
import type { Label, Mark, Masked } from '../../src-preload/contract/text.ts'
import { visible } from './colour.ts'
import { boundary, endOf, NEWLINE, type Passage, plainText, slice } from './passage.ts'

/** The text's part of the 24 KiB that a result may have. The rest is for labels, totals and the tool's own fields. */
export const TEXT_BUDGET = 20 * 1024
/** A result holds its labels twice at most. */
const LABEL_BUDGET = 1200

export function modelText(passage: Passage): Masked {
  return visible(plainText(passage).text, false)
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value))
}

/** As much of the start of a passage as fits the budget. */
export function fitStart(passage: Passage, budget: number): Passage {
  return fit(passage, budget, (size) => slice(passage, 0, boundary(passage, passage.start + size)))
}

/** As much of the end of a passage as fits the budget. */
export function fitEnd(passage: Passage, budget: number): Passage {
  return fit(passage, budget, (size) => slice(passage, boundary(passage, endOf(passage) - size)))
}

/** Leaves off the unfinished last line, unless that is most of the passage. */
export function toLineEnd(passage: Passage): Passage {
  const size = passage.bytes.lastIndexOf(NEWLINE) + 1
  return size > passage.bytes.length / 2 ? slice(passage, 0, passage.start + size) : passage
}

/** Leaves off the first line, which may lack its start, unless that is most of the passage. */
export function fromLineStart(passage: Passage): Passage {
  const size = passage.bytes.indexOf(NEWLINE) + 1
  return size < passage.bytes.length / 2 ? slice(passage, passage.start + size) : passage
}

/** What the markers stood for, each label once, as far as they fit. */
export function labelsOf(marks: Mark[]): Label[] {
  const labels = new Map(marks.map(({ at: _at, ...label }) => [JSON.stringify(label), label]))
  let size = 0
  return [...labels.values()].filter((label) => {
    size += jsonBytes(label)
    return size <= LABEL_BUDGET
  })
}

function fit(passage: Passage, budget: number, take: (size: number) => Passage): Passage {
  for (let part = passage, size = passage.bytes.length; ; part = take(size)) {
    const used = jsonBytes(modelText(part))
    if (used <= budget) return part
    size = Math.min(Math.floor((size * budget) / used), size - 1)
  }
}
