import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import './Banner.css'

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert }

interface Props {
  tone: keyof typeof ICONS
  actions?: ReactNode
  children: ReactNode
}

export function Banner({ tone, actions, children }: Props): ReactNode {
  const Icon = ICONS[tone]
  return (
    <div className="banner" data-tone={tone} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon />
      <div className="banner-text">{children}</div>
      {actions && <div className="banner-actions cluster">{actions}</div>}
    </div>
  )
}
