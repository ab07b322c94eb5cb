import { SdkError, SdkErrorCode, SdkHttpError, SseError } from '@modelcontextprotocol/client'
import { Refused } from './errors.ts'
import type { Launch } from './launch.ts'

export function statusOf(error: unknown): number {
  if (error instanceof SdkHttpError) return error.status
  return (error instanceof SseError && error.code) || 0
}

export function hasCode(error: unknown, code: SdkErrorCode): boolean {
  return error instanceof SdkError && error.code === code
}

/** Says in a person's words what the usual failures mean. */
export function explain(error: unknown, launch: Launch): unknown {
  const status = statusOf(error)
  if (status === 401 || status === 403) {
    return new Refused(
      `The server refused access (HTTP ${status}). It needs a valid token in "headers"; Sotto has no OAuth sign-in.`,
    )
  }
  if (status === 404 || status === 405) return new Error(`There is no MCP server at this address (HTTP ${status}).`)
  if (status >= 400) return new Error(`The server answered with HTTP ${status}`, { cause: error })
  if (!(error instanceof Error)) return error
  if (error.name === 'TimeoutError' || hasCode(error, SdkErrorCode.RequestTimeout)) {
    return new Error('The server did not answer in time.')
  }
  if (launch.transport !== 'stdio') {
    return error.cause ? new Error('The server could not be reached', { cause: rootOf(error) }) : error
  }
  if ((error as NodeJS.ErrnoException).code === 'ENOENT') {
    return new Refused(`The program ${launch.command} was not found. Install it, or give its full path.`)
  }
  return hasCode(error, SdkErrorCode.ConnectionClosed) ? new Error('The server exited before it was ready.') : error
}

function rootOf(error: Error): Error {
  return error.cause instanceof Error ? rootOf(error.cause) : error
}
