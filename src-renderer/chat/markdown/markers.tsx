// Turns the stand-ins of source.ts back into markers, once a text has been parsed or highlighted.
import type { Element, Root } from 'hast'
import { findAndReplace } from 'hast-util-find-and-replace'
import { createContext, type ReactNode, use } from 'react'
import { MARKER, type Mark } from '../../../src-preload/contract/text.ts'
import { MarkerChip } from '../../secrets/MarkerChip.tsx'
import { markIndexOf, STAND_INS } from './source.ts'

export const Marks = createContext<Mark[]>([])

/** Puts each stand-in into a `mark` element, which is then drawn as a `Marker`. */
export function wrapStandIns(tree: Root): void {
  const wrap = (value: string): Element => ({
    type: 'element',
    tagName: 'mark',
    properties: {},
    children: [{ type: 'text', value }],
  })
  findAndReplace(tree, [STAND_INS, wrap])
}

export function Marker({ children }: { children?: ReactNode }): ReactNode {
  const label = use(Marks)[markIndexOf(String(children))]
  return label ? <MarkerChip label={label} /> : MARKER
}

export function Verbatim({ source }: { source: string }): ReactNode {
  return source.split(STAND_INS).map((part, index) => (index % 2 ? <Marker key={index}>{part}</Marker> : part))
}
