import type { Mark, MaskedText } from '../../src-preload/contract/text.ts'

export interface DiffRow {
  /** Where the row starts in the diff. */
  at: number
  /** A `gap` stands between two hunks; a `note` is the diff's own remark, such as that it was cut. */
  kind: 'added' | 'removed' | 'same' | 'gap' | 'note'
  /** In the new file, or for a removed line in the old. */
  line?: number
  text: { text: string; marks: Mark[] }
}

const KINDS: Record<string, DiffRow['kind']> = { '+': 'added', '-': 'removed', ' ': 'same', '@': 'gap' }

/** The hunks of a unified diff as numbered rows. */
export function rowsOf({ text, marks }: MaskedText): DiffRow[] {
  let [oldLine, newLine] = [0, 0]
  const rows = Array.from(text.matchAll(/[^\n]+/g), ({ 0: row, index: at }): DiffRow => {
    const kind = KINDS[row.charAt(0)] ?? 'note'
    if (kind === 'gap')
      [oldLine = 0, newLine = 0] = Array.from(row.matchAll(/[-+](\d+)/g), ([, start]) => Number(start))
    const old = kind === 'removed' || kind === 'same' ? oldLine++ : undefined
    const line = kind === 'added' || kind === 'same' ? newLine++ : old
    const inside = marks.filter((mark) => mark.at > at && mark.at < at + row.length)
    const body = { text: row.slice(1), marks: inside.map((mark) => ({ ...mark, at: mark.at - at - 1 })) }
    return { at, kind, line, text: body }
  })
  return rows[0]?.kind === 'gap' ? rows.slice(1) : rows
}
