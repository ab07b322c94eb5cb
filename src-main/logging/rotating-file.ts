import { appendFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'

/** Weeks of ordinary use, and still small enough to attach to a bug report. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024
const OLDER_FILES = 3

/**
 * Appends to `NAME.log`, which becomes `NAME.1.log` when it is full. The write is synchronous, so that the last record
 * before a crash is kept, and no file stays open, so that several processes can share one log.
 */
export function appendToLog(folder: string, name: string, text: string): void {
  const path = (age: number): string => join(folder, age === 0 ? `${name}.log` : `${name}.${age}.log`)
  const current = statSync(path(0), { throwIfNoEntry: false })
  if (!current) {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
  } else if (current.size + Buffer.byteLength(text) > MAX_FILE_BYTES) {
    for (let age = OLDER_FILES; age > 0; age--) {
      if (existsSync(path(age - 1))) renameSync(path(age - 1), path(age))
    }
  }
  appendFileSync(path(0), text, { mode: 0o600 })
}
