import { useEffect, useState } from 'react'
import type { ResultOf } from '../../src-preload/contract/call.ts'
import type { Calls, Events } from '../../src-preload/contract/index.ts'
import { type ArgsOf, call, on } from '../api.ts'
import { messageOf } from './attempt.ts'
import { coalesced } from './coalesced.ts'

interface Answer<Data> {
  data?: Data
  error?: string
}

/**
 * The answer to a call, asked again when `args` change or one of the events arrives.
 * Both fields are absent until there is an answer for these `args`.
 */
export function useCall<Name extends keyof Calls>(
  name: Name,
  args?: ArgsOf<Name>[0],
  refreshOn: (keyof Events)[] = [],
): Answer<ResultOf<Calls[Name]>> {
  const key = JSON.stringify([name, args, refreshOn])
  const [answer, setAnswer] = useState<Answer<ResultOf<Calls[Name]>> & { key?: string }>({})

  // `key` stands for the arguments by value, so a caller may write them inline.
  useEffect(() => {
    let wanted = true
    // One call at a time, so that a burst of events costs two calls and answers can't overtake each other.
    const ask = coalesced(async () => {
      const next = await call(name, ...([args] as ArgsOf<Name>)).then(
        (data) => ({ data }),
        (error) => ({ error: messageOf(error) }),
      )
      if (wanted) setAnswer({ ...next, key })
    })
    const stops = refreshOn.map((event) => on(event, ask))
    void ask()
    return () => {
      wanted = false
      for (const stop of stops) stop()
    }
  }, [key])

  return answer.key === key ? answer : {}
}
