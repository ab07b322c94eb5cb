import type { ReactNode } from 'react'
import './List.css'

interface Props {
  title: ReactNode
  detail?: ReactNode
  actions?: ReactNode
  /** Goes under the row, at its full width. */
  children?: ReactNode
}

export function Row({ title, detail, actions, children }: Props): ReactNode {
  return (
    <li className="row">
      <div className="row-text">
        <div className="row-title cluster">{title}</div>
        {detail && <div className="row-detail">{detail}</div>}
      </div>
      {actions && <div className="cluster">{actions}</div>}
      {children && <div className="row-more stack">{children}</div>}
    </li>
  )
}
