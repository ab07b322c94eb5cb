import type { ReactNode } from 'react'
import './Spinner.css'

export function Spinner({ label = 'Working' }: { label?: string }): ReactNode {
  return <span className="spinner" role="img" aria-label={label} />
}
