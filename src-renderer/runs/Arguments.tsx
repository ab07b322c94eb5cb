import type { ReactNode } from 'react'

/** A run's arguments on one line. */
export function Arguments({ args }: { args: unknown }): ReactNode {
  const text = JSON.stringify(args)
  return text === '{}' ? null : <div className="mono truncate">{text}</div>
}
