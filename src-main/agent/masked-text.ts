import type { Permission } from '../../src-preload/contract/permissions.ts'
import { type Label, MARKER, type Masked, type MaskedText, PLACEHOLDER } from '../../src-preload/contract/text.ts'
import { join, literal, slice } from '../masking/masked.ts'
import type { Masker } from '../masking/masker.ts'

export const NO_TEXT: MaskedText = { text: literal(''), marks: [] }

export function concat(parts: MaskedText[]): MaskedText {
  return parts.reduce((whole, { text, marks }) => ({
    text: join([whole.text, text]),
    marks: [...whole.marks, ...marks.map((mark) => ({ ...mark, at: mark.at + whole.text.length }))],
  }))
}

/** Masks text again, for a value that has become known since, and keeps the labels that it has. */
export function maskAgain({ text, marks }: MaskedText, masker: Masker): MaskedText {
  let from = 0
  const parts = marks.flatMap((mark) => {
    const before = masker.text(text.slice(from, mark.at))
    from = mark.at + MARKER.length
    return [before, { text: slice(text, mark.at, from), marks: [{ ...mark, at: 0 }] }]
  })
  return concat([...parts, masker.text(text.slice(from))])
}

export function maskPermission(permission: Permission, masker: Masker): Permission<Masked> {
  const fields = Object.entries(permission).map(([key, value]) => [
    key,
    key !== 'kind' && typeof value === 'string' ? masker.string(value) : value,
  ])
  return Object.fromEntries(fields)
}

export function holdsPlaceholder(text: string): boolean {
  return text.includes(MARKER) || text.includes(PLACEHOLDER)
}

/** Tells a model what a marker stands for and how to use it. */
export function describeLabel({ name, source, handle }: Label): string {
  return `${name} (known from ${source})${handle ? `, handle ${handle}` : ''}`
}
