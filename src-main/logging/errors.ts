import { inspect } from 'node:util'

/** An error and its causes as one sentence: `fetch failed: connect ECONNREFUSED`. It is not masked yet. */
export function describeError(error: unknown): string {
  const seen = new Set<unknown>()
  let description = ''
  for (let link = error; link !== undefined && link !== null && !seen.has(link); link = causeOf(link)) {
    seen.add(link)
    const message = messageOf(link)
    // Many wrappers repeat the message of their cause.
    if (description.includes(message)) continue
    description = description ? `${description.replace(/\.$/, '')}: ${message}` : message
  }
  return description || (error instanceof Error ? error.name : 'Unknown error')
}

function causeOf(error: unknown): unknown {
  if (error instanceof AggregateError) return error.cause ?? error.errors[0]
  return error instanceof Error ? error.cause : undefined
}

function messageOf(error: unknown): string {
  if (typeof error === 'string') return error
  const { message } = error as { message?: unknown }
  // Never cut or wrapped: a secret must reach the masker in one piece.
  return typeof message === 'string' ? message : inspect(error, { breakLength: Infinity, maxStringLength: null })
}
