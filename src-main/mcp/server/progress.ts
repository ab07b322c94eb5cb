import type { ServerContext } from '@modelcontextprotocol/server'

/** Often enough to look alive, and to keep a client that renews its timeout on progress from giving up. */
const INTERVAL_MS = 500

/** Reports the seconds that a call has run, if its client asked for progress. Disposing of the result ends it. */
export function reportProgress({ mcpReq }: ServerContext, describe: () => string): Disposable | undefined {
  const progressToken = mcpReq._meta?.progressToken
  if (progressToken === undefined) return undefined
  const start = performance.now()
  return setInterval(() => {
    // Time, because progress must rise with every notification and a command may print nothing for minutes.
    const progress = Math.round(performance.now() - start) / 1000
    const params = { progressToken, progress, message: describe() }
    // A send fails only when the client has gone, which also cancels the call.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {})
  }, INTERVAL_MS)
}
