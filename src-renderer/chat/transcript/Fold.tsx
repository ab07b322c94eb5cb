import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'

interface Props {
  summary: ReactNode
  startOpen?: boolean
  children: ReactNode
}

/** Content that is not drawn until it is unfolded. */
export function Fold({ summary, startOpen = false, children }: Props): ReactNode {
  const [chosen, setChosen] = useState<boolean>()
  const open = chosen ?? startOpen
  return (
    <details className="fold" open={open} onToggle={(event) => setChosen(event.currentTarget.open)}>
      <summary>
        {summary}
        <ChevronRight className="fold-arrow" />
      </summary>
      {open && <div className="fold-content">{children}</div>}
    </details>
  )
}
