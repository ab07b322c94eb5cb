import type { ReactNode } from 'react'
import './Badge.css'

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'error'

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  )
}
