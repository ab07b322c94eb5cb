import { type ReactNode, useState } from 'react'
import { Button } from '../ui/Button.tsx'
import { count } from '../ui/format.ts'

/** Few enough that the next section stays within reach. */
const FIRST_ROWS = 20

/** The start of a long list, and a button for the rest. */
export function useMore<Item>(items: Item[]): { shown: Item[]; more: ReactNode } {
  const [all, setAll] = useState(false)
  if (all || items.length <= FIRST_ROWS) return { shown: items, more: null }
  return {
    shown: items.slice(0, FIRST_ROWS),
    more: (
      <div>
        <Button onClick={() => setAll(true)}>Show {count(items.length - FIRST_ROWS)} more</Button>
      </div>
    ),
  }
}
