import { hash, randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { access, constants, mkdir, rm } from 'node:fs/promises'
import { dirname, relative } from 'node:path'
import type { UndoState } from '../../../src-preload/contract/edits.ts'
import type { Masker } from '../../masking/masker.ts'
import { replaceFile } from '../../store/files.ts'
import { isWithin } from '../../store/paths.ts'
import type { Caller } from '../tool.ts'
import { maskedDiff } from './diff.ts'
import type { Excerpt } from './excerpt.ts'
import { lostSecret } from './no-write-back.ts'
import { realPath } from './paths.ts'
import { checkText, TextFile } from './text-file.ts'

/** A file is changed in memory, all at once. This is well above the largest lock files. */
export const MAX_EDIT_BYTES = 16 * 1024 * 1024
/** Past this, the oldest edits can no longer be undone. */
const MAX_UNDO_BYTES = 128 * 1024 * 1024

const NOTHING: Excerpt = { bytes: Buffer.alloc(0), spans: [] }

export interface Change {
  /** A real path that `checkedPath` has passed. */
  path: string
  /** Makes the new bytes from the file, which may not exist yet. */
  make(file: Excerpt | undefined): Buffer
  /** What to do instead, if the change would lose a secret. Absent where the person has agreed to replace one. */
  advice?: string
  /** For a file that is new. */
  mode?: number
}

export interface Changed {
  path: string
  created: boolean
  lines_added: number
  lines_removed: number
}

interface Undo {
  path: string
  name: string
  /** May hold a key, so it is never written anywhere but back to its file. */
  before: Buffer | undefined
  afterHash: string
}

/** Changes files one at a time, shows each change, and keeps in memory what it takes to undo it. */
export class Edits {
  readonly #masker: Masker
  readonly #undoable = new Map<string, Undo>()
  readonly #undone = new Set<string>()
  #undoBytes = 0
  #last: Promise<unknown> = Promise.resolve()

  constructor({ masker }: { masker: Masker }) {
    this.#masker = masker
  }

  apply({ path, make, advice, mode }: Change, caller: Caller): Promise<Changed> {
    return this.#inTurn(async () => {
      const workspace = await realPath(caller.workspace)
      const name = (isWithin(workspace, path) && relative(workspace, path)) || path
      const old = readWhole(path, name)
      const before = old && this.#masked(old)
      const after = this.#masked(make(before))
      if (after.bytes.includes(0)) throw new Error('The new text holds a NUL character, which a text file cannot.')
      const lost = advice && before && lostSecret(before, after)
      if (lost) {
        throw new Error(
          `Nothing was changed, because a secret in ${name} (${lost.label.name}) would be lost, altered or no longer masked. ${advice}`,
        )
      }
      const changed = { path: name, created: !old, lines_added: 0, lines_removed: 0 }
      if (old?.equals(after.bytes)) return changed

      const { diff, added, removed } = maskedDiff(before ?? NOTHING, after, this.#masker)
      caller.signal.throwIfAborted()
      // The file is replaced by a rename, which would take no notice of its being read-only.
      await (old ? access(path, constants.W_OK) : mkdir(dirname(path), { recursive: true }))
      await replaceFile(path, after.bytes, mode)
      const undoId = this.#remember({ path, name, before: old, afterHash: hashOf(after.bytes) })
      caller.show({ edit: { path: this.#masker.string(name), diff, added, removed, undoId } })
      return { ...changed, lines_added: added, lines_removed: removed }
    })
  }

  state(id: string): UndoState {
    if (this.#undoable.has(id)) return 'undoable'
    return this.#undone.has(id) ? 'undone' : 'gone'
  }

  undo(id: string): Promise<void> {
    return this.#inTurn(async () => {
      const undo = this.#undoable.get(id)
      if (!undo) throw new Error('This edit can no longer be undone.')
      const { path, name, before, afterHash } = undo
      const now = (await realPath(path)) === path ? readWhole(path, name) : undefined
      if (!now || hashOf(now) !== afterHash) {
        throw new Error(`${name} has changed since this edit, so it was left as it is. Undo later edits first.`)
      }
      await (before ? replaceFile(path, before) : rm(path))
      this.#forget(id)
      this.#undone.add(id)
    })
  }

  /** Two chats that edit one file must not both start from its old bytes. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work, work)
    this.#last = result
    return result
  }

  #masked(bytes: Buffer): Excerpt {
    return { bytes, spans: this.#masker.spans(bytes) }
  }

  #remember(undo: Undo): string {
    const id = randomUUID()
    this.#undoable.set(id, undo)
    this.#undoBytes += undo.before?.length ?? 0
    for (const oldest of this.#undoable.keys()) {
      if (this.#undoBytes <= MAX_UNDO_BYTES) break
      this.#forget(oldest)
    }
    return id
  }

  #forget(id: string): void {
    this.#undoBytes -= this.#undoable.get(id)?.before?.length ?? 0
    this.#undoable.delete(id)
  }
}

function readWhole(path: string, name: string): Buffer | undefined {
  if (!statSync(path, { throwIfNoEntry: false })) return undefined
  using file = new TextFile(path, name)
  if (file.size > MAX_EDIT_BYTES) throw new Error(`${name} is larger than the 16 MiB that the file tools can change.`)
  const bytes = file.bytes(0, file.size)
  checkText(bytes, name)
  return bytes
}

function hashOf(bytes: Buffer): string {
  return hash('sha256', bytes)
}
