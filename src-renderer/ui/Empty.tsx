import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import './Empty.css'

interface Props {
  icon: LucideIcon
  title: string
  /** What would be here, and how to get it. */
  children?: ReactNode
}

export function Empty({ icon: Icon, title, children }: Props): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <p className="empty-title">{title}</p>
      {children && <div className="empty-text">{children}</div>}
    </div>
  )
}
