import { describeError } from '../../logging/errors.ts'

/** How the providers, Ollama, LM Studio, llama.cpp and vLLM say that a request does not fit. */
const TOO_LONG = /prompt is too long|context[ _](length|window|size)|input token count|too many tokens/i

/** A request to a provider that failed, in words that tell the person what to do. It keeps none of the request. */
export class ModelFailure extends Error {
  readonly tooLong: boolean

  constructor(provider: string, baseURL: string, error: unknown) {
    const last = (error as { lastError?: unknown })?.lastError ?? error
    const { statusCode } = (last ?? {}) as { statusCode?: number }
    const detail = describeError(last)
    super(`${advice(`${provider} at ${URL.parse(baseURL)?.host ?? baseURL}`, statusCode, detail)} ${detail}`)
    this.tooLong = statusCode !== 429 && TOO_LONG.test(detail)
  }
}

function advice(server: string, status: number | undefined, detail: string): string {
  if (status === 401 || status === 403 || /API key not valid/.test(detail)) {
    return `${server} refused the API key (${status}). Check the key in Settings.`
  }
  if (status === 404) return `${server} has no such model or address (404). Check both in Settings.`
  if (status === 429) return `${server} is limiting requests (429). Try again in a moment.`
  if (status && status >= 500) return `${server} had a server error (${status}). Try again in a moment.`
  if (status && status >= 300) return `${server} did not accept the request (${status}).`
  if (/Cannot connect|fetch failed/.test(detail)) return `Could not reach ${server}. Check the address and the network.`
  return `The reply from ${server} did not finish.`
}
