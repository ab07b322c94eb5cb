import type { ReactNode } from 'react'
import { MARKER, type Mark } from '../../src-preload/contract/text.ts'
import { MarkerChip } from './MarkerChip.tsx'

/** Plain text in which each marker is a chip. */
export function MaskedSpan({ text: { text, marks } }: { text: { text: string; marks: Mark[] } }): ReactNode {
  const parts: ReactNode[] = []
  let from = 0
  for (const mark of marks) {
    parts.push(text.slice(from, mark.at), <MarkerChip key={mark.at} label={mark} />)
    from = mark.at + MARKER.length
  }
  return [...parts, text.slice(from)]
}
