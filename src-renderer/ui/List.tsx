import type { ReactNode } from 'react'
import './List.css'

/** A card of `Row`s. */
export function List({ label, children }: { label?: string; children: ReactNode }): ReactNode {
  return (
    <ul className="list" aria-label={label}>
      {children}
    </ul>
  )
}
