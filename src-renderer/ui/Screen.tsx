import type { ReactNode } from 'react'
import './Screen.css'

interface Props {
  title: string
  description?: ReactNode
  actions?: ReactNode
  children?: ReactNode
}

/** A page of the window other than a chat. */
export function Screen({ title, description, actions, children }: Props): ReactNode {
  return (
    <div className="screen">
      <div className="screen-column">
        <header className="screen-header">
          <h1>{title}</h1>
          {actions && <div className="cluster">{actions}</div>}
          {description && <p className="muted">{description}</p>}
        </header>
        {children}
      </div>
    </div>
  )
}

/** A titled part of a screen. */
export function Section({ title, description, actions, children }: Props): ReactNode {
  return (
    <section className="section stack">
      <div className="screen-header">
        <h2>{title}</h2>
        {actions && <div className="cluster">{actions}</div>}
        {description && <p className="muted">{description}</p>}
      </div>
      {children}
    </section>
  )
}
