import { useState } from 'react'
import { messageOf } from '../ui/attempt.ts'

interface Action {
  run(action: () => Promise<unknown>): void
  busy: boolean
  /** Why the last action failed. A dialog shows it in place, where a toast would be out of reach. */
  error?: string
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false })

  function run(action: () => Promise<unknown>): void {
    setState({ busy: true })
    action().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, error: messageOf(error) }),
    )
  }

  return { ...state, run }
}
