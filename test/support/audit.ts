// The leak audit: looks for planted secrets on every surface that records or sends.
import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import Sqlite from 'better-sqlite3'
import { decodeOutputs } from './decode-outputs.ts'

/** A run of this many characters of a secret counts as a leak. */
const RUN = 16

/** Every file of a data folder, and what its databases hold compressed, as `{ place, content }`. */
export function folderSurfaces(home) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  return files.flatMap((file) => {
    const path = join(file.parentPath, file.name)
    const place = relative(home, path)
    const content = readIfThere(path)
    if (!/^(app|cli)\.db$/.test(place)) return [{ place, content }]
    const db = new Sqlite(path, { readonly: true, timeout: 10_000 })
    try {
      const blobs = decodeOutputs(db)
      return [
        { place, content },
        { place: `${place}, decoded`, content: Buffer.concat(blobs) },
      ]
    } finally {
      db.close()
    }
  })
}

/** The places in which any of `secrets` shows: whole, in part, in lower case as a search index has it, or encoded. */
export function findLeaks(secrets, surfaces) {
  const needles = secrets.flatMap(formsOf)
  const leaking = surfaces.filter(({ content }) => {
    const bytes = Buffer.from(content)
    return needles.some((needle) => bytes.includes(needle))
  })
  return [...new Set(leaking.map(({ place }) => place))]
}

function formsOf(secret) {
  const bytes = Buffer.from(secret)
  const middle = Math.max(0, Math.floor((secret.length - RUN) / 2))
  const runs = [secret.slice(-RUN), secret.slice(middle, middle + RUN)]
  return [
    ...runs,
    ...runs.map((run) => run.toLowerCase()),
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret),
    Buffer.from(secret, 'utf16le'),
    bytes.toString('hex'),
    bytes.subarray(0, bytes.length - (bytes.length % 3)).toString('base64'),
  ]
}

/** Chromium and SQLite remove files of their own while the app runs. */
function readIfThere(path) {
  try {
    return readFileSync(path)
  } catch (error) {
    if (error.code === 'ENOENT') return Buffer.alloc(0)
    throw error
  }
}
