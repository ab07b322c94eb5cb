import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { create } from 'zustand'
import { Banner } from '../ui/Banner.tsx'
import { IconButton } from '../ui/IconButton.tsx'

export const useWarnings = create<{ warnings: string[] }>(() => ({ warnings: [] }))

/** What the person should know about this start of the app. It stays until they dismiss it. */
export function Warnings(): ReactNode {
  const { warnings } = useWarnings()
  if (warnings.length === 0) return null
  return (
    <div className="app-warnings">
      <Banner
        tone="warning"
        actions={<IconButton label="Dismiss" icon={X} onClick={() => useWarnings.setState({ warnings: [] })} />}
      >
        {warnings.join('\n')}
      </Banner>
    </div>
  )
}
