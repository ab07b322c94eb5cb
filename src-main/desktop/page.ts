// The page and its walls: where it comes from, and that it can load, open or be granted nothing else.
import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { protocol, type Session, session, type WebContents } from 'electron'

const SCHEME = 'sotto'
export const ORIGIN = `${SCHEME}://app`

const FILES = join(import.meta.dirname, '../renderer')
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

const POLICY = [
  "default-src 'none'",
  ...['script-src', 'style-src', 'font-src', 'img-src'].map((directive) => `${directive} 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
].join('; ')

/** A scheme of its own, since a `file:` page may read every file. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
}

/** A session that is only in memory, so that Chromium writes nothing of the page to disk. */
export function pageSession(): Session {
  const page = session.fromPartition('page')
  page.protocol.handle(SCHEME, serve)
  page.webRequest.onBeforeRequest({ urls: ['*://*/*', 'ws://*/*', 'wss://*/*', 'file://*/*'] }, (_request, answer) =>
    answer({ cancel: true }),
  )
  page.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  page.setPermissionCheckHandler(() => false)
  // Its dictionaries are downloaded from Google.
  page.setSpellCheckerLanguages([])
  return page
}

export function denyNavigation(contents: WebContents): void {
  contents.on('will-frame-navigate', (event) => {
    // A reload is the one navigation that keeps the page.
    if (!event.isMainFrame || event.url !== contents.getURL()) event.preventDefault()
  })
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
}

async function serve(request: Request): Promise<Response> {
  // Parsing has resolved every `..`, and the path is not decoded, so it can't leave the folder.
  const { pathname } = new URL(request.url)
  const type = TYPES[extname(pathname)]
  const body = type && (await readFile(join(FILES, pathname)).catch(() => undefined))
  if (!body) return new Response(null, { status: 404 })
  return new Response(body, { headers: { 'content-type': type, 'content-security-policy': POLICY } })
}
