// Blobs are never edited. To scrub or shrink an output, a new copy is written and takes the old one's place at once.
import { randomBytes } from 'node:crypto'
import { setImmediate } from 'node:timers/promises'
import type { OutputRecord, OutputStore } from '../store/outputs.ts'
import { countNewlines, emptyPassage, endOf, type Passage } from './passage.ts'
import { type Piece, Writer } from './writer.ts'

export interface Transform {
  write(passage: Passage): Iterable<Piece>
  /** Called before a gap and at the end. */
  end(): Iterable<Piece>
}

export function newCopy(): string {
  return randomBytes(8).toString('hex')
}

/** Replaces an output by `passages` as `transform` changes them. Returns the new copy's writer, still to be finished. */
export async function rewrite(
  store: OutputStore,
  record: OutputRecord,
  passages: Iterable<Passage>,
  transform: Transform,
): Promise<Writer> {
  const writer = new Writer(store, { ...record, copy: newCopy() })
  writer.draft = true
  try {
    await copy(writer, record, passages, transform)
    if (!(await writer.finish(true)) || writer.failure) throw writer.failure
    store.replace(record.copy, writer.record.copy)
    return writer
  } catch (error) {
    await writer.finish()
    throw error
  }
}

async function copy(
  writer: Writer,
  record: OutputRecord,
  passages: Iterable<Passage>,
  transform: Transform,
): Promise<void> {
  let previous = emptyPassage()
  const goTo = (start: number, line: number): void => {
    for (const piece of transform.end()) writer.append(...piece)
    if (start > endOf(previous))
      writer.skip(start - endOf(previous), line - previous.line - countNewlines(previous.bytes))
  }
  for (const passage of passages) {
    if (passage.start > endOf(previous)) goTo(passage.start, passage.line)
    for (const piece of transform.write(passage)) writer.append(...piece)
    previous = passage
    await (writer.behind ? writer.caughtUp() : setImmediate())
  }
  goTo(record.totalBytes, record.totalLines + 1)
}
