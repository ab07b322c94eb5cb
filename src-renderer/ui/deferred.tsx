import { type ComponentType, type ReactNode, useEffect } from 'react'
import { create } from 'zustand'
import { attempt } from './attempt.ts'

export type Deferred<Props> = ((props: Props) => ReactNode) & { preload(): void }

/**
 * A component whose code is kept out of the first paint. `React.lazy` would do, but once it has shown a fallback it
 * holds the content back for 300 ms, and these load from disk in a few.
 */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Fallback: ComponentType<Props> = () => null,
): Deferred<Props> {
  const useLoaded = create(() => ({ Current: Fallback }))

  function preload(): void {
    if (useLoaded.getState().Current !== Fallback) return
    void attempt(load().then((Current) => useLoaded.setState({ Current })))
  }

  function Loader(props: Props): ReactNode {
    const { Current } = useLoaded()
    useEffect(preload, [])
    return <Current {...props} />
  }
  return Object.assign(Loader, { preload })
}
