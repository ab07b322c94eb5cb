// The leak audit: looks for planted secrets on every surface that records or sends.
import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import Sqlite from 'better-sqlite3'
import { decodeOutputs } from './decode-outputs.ts'

/** A run of this many characters of a secret counts as a leak. */
const RUN = 16
/** Past this, one pass that rules most of them out is quicker than a search for each. */
const MANY_NEEDLES = 100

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
  const needles = secrets.flatMap(formsOf).map((form) => Buffer.from(form))
  const leaking = surfaces.filter(({ content }) => {
    const bytes = Buffer.from(content)
    return worthTrying(needles, bytes).some((needle) => bytes.includes(needle))
  })
  return [...new Set(leaking.map(({ place }) => place))]
}

/** Of many needles, leaves out those that have a run of four bytes which `bytes` lacks. It may keep others too. */
function worthTrying(needles, bytes) {
  if (needles.length < MANY_NEEDLES || bytes.length < needles.length) return needles
  const everyRun = (text, test) => {
    for (let at = 0, run = 0; at < text.length; at++) {
      run = (run << 8) | text[at]
      if (at >= 3 && !test(Math.imul(run, 0x9e3779b1) >>> 8)) return false
    }
    return true
  }
  const present = new Uint8Array(2 ** 24)
  everyRun(bytes, (slot) => (present[slot] = 1))
  return needles.filter((needle) => everyRun(needle, (slot) => present[slot]))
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
