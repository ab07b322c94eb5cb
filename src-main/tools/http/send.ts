import type { Kernel } from '../kernel.ts'
import type { Caller } from '../tool.ts'
import type { OutboundRequest } from './request.ts'

/** Real chains have two or three. */
const MAX_REDIRECTS = 10
const REDIRECTS = [301, 302, 303, 307, 308]

export interface Exchange {
  /** The method and the address, as they may be recorded. */
  title: string
  response: Response
  /** Fires when the time is up, which also ends the response's body. */
  timeout: AbortSignal
  /** Why a redirect was not followed. */
  note?: string
}

/** Asks for approval, sends the request and follows its redirects. The body is still to be read. */
export async function send(
  first: OutboundRequest,
  timeoutSeconds: number,
  caller: Caller,
  { log, masker }: Pick<Kernel, 'log' | 'masker'>,
): Promise<Exchange> {
  await approve(first, caller)
  let request = first
  let leftMs = timeoutSeconds * 1000
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const title = `${request.method} ${log.redactors.url(request.url.href)}`
    // The clock runs for each hop apart, so that the time a person takes to approve a host does not count.
    const started = performance.now()
    const timeout = AbortSignal.timeout(Math.max(0, Math.ceil(leftMs)))
    const response = await fetchOnce(request, AbortSignal.any([caller.signal, timeout])).catch((cause) => {
      if (timeout.aborted) throw new Error(`${title} got no answer within ${timeoutSeconds} s.`)
      throw new Error(`${title} failed`, { cause: cause.cause ?? cause })
    })
    leftMs -= performance.now() - started
    log.info(`http_request: ${title} answered ${response.status}`)

    const next = redirected(request, response)
    if (!next) return { title, response, timeout }
    const leaves = next.url.origin !== request.url.origin
    const mayLeak = next.secrets.length > 0 || next.body !== undefined || masker.string(next.url.href) !== next.url.href
    if (leaves && mayLeak) {
      const note = 'The redirect was not followed: it would take a secret or the body to another origin.'
      return { title, response, timeout, note }
    }
    await response.body?.cancel()
    // Any header may be a credential, so none goes along.
    request = leaves ? { ...next, headers: new Headers() } : next
    if (leaves) await approve(request, caller)
  }
  throw new Error(`${first.url.origin} redirected more than ${MAX_REDIRECTS} times.`)
}

async function approve({ method, url, secrets }: OutboundRequest, caller: Caller): Promise<void> {
  const uses = secrets.map((reference) => ({ reference, destination: `${method} ${url.origin}` }))
  await caller.secrets.useAll(uses, caller.approve, { kind: 'network', host: url.hostname })
}

function fetchOnce({ method, url, headers, body }: OutboundRequest, signal: AbortSignal): Promise<Response> {
  return fetch(url, { method, headers, body, signal, redirect: 'manual' })
}

/** The request that a redirect asks for, by the rules of the Fetch standard. */
function redirected(request: OutboundRequest, { status, headers }: Response): OutboundRequest | undefined {
  const location = REDIRECTS.includes(status) && headers.get('location')
  const url = location && URL.parse(location, request.url.href)
  if (!url || !['http:', 'https:'].includes(url.protocol)) return undefined
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST'
  if (!becomesGet) return { ...request, url }
  const kept = [...request.headers].filter(([name]) => !name.startsWith('content-'))
  return { ...request, url, method: 'GET', headers: new Headers(kept), body: undefined }
}
