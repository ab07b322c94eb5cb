/** The AI SDK honours a `Retry-After` below this, and retries within seconds after a longer one. */
const LONGEST_WAIT_SECONDS = 60

/** The `fetch` behind every request to a provider. */
export const modelFetch: typeof fetch = async (input, init) => {
  const body = typeof init?.body === 'string' ? wellFormed(init.body) : init?.body
  // A redirect would carry the key in `x-api-key` to wherever it points.
  const response = await fetch(input, { ...init, body, redirect: 'manual' })
  const wait = response.ok ? 0 : secondsToWait(response.headers.get('retry-after') ?? '')
  if (wait >= LONGEST_WAIT_SECONDS) {
    await response.body?.cancel()
    throw new Error(
      `The server answered ${response.status} and asks to wait ${Math.ceil(wait)} seconds before a retry.`,
    )
  }
  return response
}

/** Cutting text can leave half of a surrogate pair. JSON escapes only such a half, and Anthropic refuses the request. */
function wellFormed(json: string): string {
  return json.replace(/(\\\\)|\\ud[89a-f]../g, (_half, backslash?: string) => backslash ?? '\ufffd')
}

/** `Retry-After` is a count of seconds or a date. */
function secondsToWait(header: string): number {
  return Number(header) || (Date.parse(header) - Date.now()) / 1000
}
