import { CircleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { FallbackProps } from 'react-error-boundary'
import { messageOf } from '../ui/attempt.ts'
import { Button } from '../ui/Button.tsx'
import { Empty } from '../ui/Empty.tsx'

/** Stands in for a part of the window that threw, so that the rest, and a pending secret, stay within reach. */
export function Crashed({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <div className="app-crashed" role="alert">
      <Empty icon={CircleAlert} title="This could not be shown">
        <p>{messageOf(error)}</p>
        <Button onClick={resetErrorBoundary}>Try again</Button>
      </Empty>
    </div>
  )
}
