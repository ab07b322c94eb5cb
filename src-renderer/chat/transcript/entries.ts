import { create } from 'zustand'
import type { AssistantBody, Entry } from '../../../src-preload/contract/entries.ts'
import type { Mark } from '../../../src-preload/contract/text.ts'
import { call, on } from '../../api.ts'
import { messageOf } from '../../ui/attempt.ts'
import { showChat } from '../../ui/navigation.ts'
import { type Block, toBlocks, withEntry } from './blocks.ts'

/** Many screens of a chat. Without a bound, the page grows and slows with each entry for as long as it is open. */
const KEPT_BLOCKS = 10

interface Entries {
  chatId?: string
  /** Absent until the first page has arrived. That page holds whatever the events before it said. */
  blocks?: Block[]
  hasEarlier?: boolean
  /** The entry that a search led to. */
  found?: { chatId: string; entryId: number }
  error?: string
}

/** The transcript of the chat that is shown. */
export const useEntries = create<Entries>(() => ({}))

/** Masked text that the window has put together from masked pieces. */
export interface MarkedText {
  text: string
  marks: Mark[]
}

type Parts = Record<'text' | 'reasoning', MarkedText>

/** The text of entries that are streaming. It is kept apart so that a delta wakes only the entry that it belongs to. */
const useStreamed = create<Record<number, Parts | undefined>>(() => ({}))

export function useParts(entry: Entry<AssistantBody>): Parts {
  return useStreamed((streamed) => streamed[entry.id]) ?? entry
}

/** Loads a chat and follows it, until the returned function is called. */
export function openTranscript(chatId: string): () => void {
  const { found } = useEntries.getState()
  useEntries.setState({ chatId, found: found?.chatId === chatId ? found : undefined }, true)
  void load(useEntries.getState().found?.entryId)
  return () => useEntries.setState(({ found }) => (found?.chatId === chatId ? {} : { found }), true)
}

export function showEntry(chatId: string, entryId: number): void {
  useEntries.setState({ found: { chatId, entryId } })
  if (useEntries.getState().chatId === chatId && !isLoaded(entryId)) void load(entryId)
  showChat(chatId)
}

export async function loadEarlier(): Promise<void> {
  const before = firstId()
  const page = await fetchPage({ before })
  if (!page || before !== firstId()) return
  useEntries.setState(({ blocks = [] }) => ({
    blocks: [...toBlocks(page.entries), ...blocks],
    hasEarlier: page.hasEarlier,
  }))
}

/** Lets go of all but the newest blocks, and of none that waits for the person. Scrolling up loads them again. */
export function dropEarlier(): void {
  const { blocks = [] } = useEntries.getState()
  const from = blocks.findIndex((block, at) => at >= blocks.length - KEPT_BLOCKS || block.some(isOpen))
  if (from > 0) useEntries.setState({ blocks: blocks.slice(from), hasEarlier: true })
}

const isOpen = (entry: Entry): boolean =>
  entry.kind === 'tool' && (entry.status === 'running' || entry.approval !== undefined)

async function load(from?: number): Promise<void> {
  const page = await fetchPage({ from })
  if (!page) return
  useStreamed.setState({}, true)
  useEntries.setState({ blocks: toBlocks(page.entries), hasEarlier: page.hasEarlier, error: undefined })
}

/** Gives nothing if it fails, or if another chat has been opened meanwhile. */
async function fetchPage(range: { before?: number; from?: number }): Promise<Page | undefined> {
  const { chatId } = useEntries.getState()
  if (!chatId) return undefined
  const stillOpen = (): boolean => useEntries.getState().chatId === chatId
  try {
    const page = await call('chats.entries', { chatId, ...range })
    return stillOpen() ? page : undefined
  } catch (error) {
    if (stillOpen()) useEntries.setState({ error: messageOf(error) })
    return undefined
  }
}

type Page = { entries: Entry[]; hasEarlier: boolean }

const firstId = (): number | undefined => useEntries.getState().blocks?.[0]?.[0].id
const isLoaded = (entryId: number): boolean => entryId >= (firstId() ?? 0)

on('chats.entry', (entry) => {
  const { chatId, blocks } = useEntries.getState()
  if (entry.chatId !== chatId || !blocks) return
  // A background command from long ago can still ask for approval.
  if (!isLoaded(entry.id) && entry.kind === 'tool' && entry.approval) void load(entry.id)
  useEntries.setState({ blocks: withEntry(blocks, entry) })
  useStreamed.setState(({ [entry.id]: _replaced, ...others }) => others, true)
})

on('chats.delta', ({ entryId, part, text: piece }) => {
  const entry = useEntries
    .getState()
    .blocks?.findLast(([first]) => first.id <= entryId)
    ?.find(({ id }) => id === entryId)
  if (entry?.kind !== 'assistant' || !entry.streaming) return
  const parts = useStreamed.getState()[entryId] ?? entry
  const { text, marks } = parts[part]
  const moved = piece.marks.map((mark) => ({ ...mark, at: text.length + mark.at }))
  useStreamed.setState({ [entryId]: { ...parts, [part]: { text: text + piece.text, marks: [...marks, ...moved] } } })
})

on('chats.rewritten', () => load())
