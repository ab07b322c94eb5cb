import type { ReactNode } from 'react'
import { deferred } from '../ui/deferred.tsx'
import { usePanel } from './openOutput.ts'

const Viewer = deferred(async () => (await import('./Viewer.tsx')).Viewer)

export function OutputPanel(): ReactNode {
  const id = usePanel((panel) => panel.id)
  return id && <Viewer key={id} id={id} />
}
