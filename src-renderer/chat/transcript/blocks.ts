// The loaded part of a transcript is kept in short runs of entries. A change replaces one block and leaves the rest
// as they were, and a block far from view is not drawn at all.
import type { Entry } from '../../../src-preload/contract/entries.ts'

/** About two screens of a chat. */
const BLOCK_SIZE = 20

export type Block = [Entry, ...Entry[]]

/** Counts from the end, so that the newest block, which is drawn first, is a full one. */
export function toBlocks(entries: Entry[]): Block[] {
  const blocks: Block[] = []
  for (let end = entries.length; end > 0; end -= BLOCK_SIZE) {
    blocks.push(entries.slice(Math.max(0, end - BLOCK_SIZE), end) as Block)
  }
  return blocks.reverse()
}

/** Adds a new entry or replaces its earlier version. One that precedes all that is loaded is left out. */
export function withEntry(blocks: Block[], entry: Entry): Block[] {
  const last = blocks.at(-1)
  if (!last) return [[entry]]
  if (last.every(({ id }) => id < entry.id)) {
    return last.length < BLOCK_SIZE ? blocks.with(-1, [...last, entry]) : [...blocks, [entry]]
  }
  const at = blocks.findLastIndex(([first]) => first.id <= entry.id)
  const block = blocks[at]
  return block ? blocks.with(at, block.map((old) => (old.id === entry.id ? entry : old)) as Block) : blocks
}
