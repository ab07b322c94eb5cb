import { MARKER } from '../../src-preload/contract/text.ts'

const HIDDEN = '***'

/** From `://` to the next white space. The scheme is left out, so that the search can jump from one `://` to the next. */
const AFTER_SCHEME = /:\/\/\S+/g

/** Up to the last `@` before the path, because a password may hold an unescaped one. */
const USERINFO = /:\/\/[^/\s]*@/g

const CLOSING = /['"`>)\]},.;:]/

/** `https://user:password@host/path` becomes `https://***@host/path`. The URL need not be valid. */
export function maskUserinfo(url: string): string {
  return url.replace(USERINFO, `://${HIDDEN}@`)
}

/** Hides the userinfo and every query value of each URL in `text`. Values in a fragment count, since OAuth puts tokens there. */
export function maskUrlsInText(text: string): string {
  return text.replace(AFTER_SCHEME, (found) => {
    const url = withoutClosingPunctuation(found)
    return maskQuery(maskUserinfo(url)) + found.slice(url.length)
  })
}

function maskQuery(url: string): string {
  const query = url.search(/[?#]/)
  if (query < 0) return url
  return url.slice(0, query) + url.slice(query).replace(/=[^&#]+/g, `=${HIDDEN}`)
}

/** What ends the sentence, quotation or bracket around a URL is not a part of it. */
function withoutClosingPunctuation(url: string): string {
  let end = url.length
  while (CLOSING.test(url.charAt(end - 1)) && !url.endsWith(MARKER, end)) end--
  return url.slice(0, end)
}
