import { randomUUID } from 'node:crypto'
import { EventEmitter } from 'node:events'
import type { Chat, ChatMatch } from '../../src-preload/contract/chats.ts'
import type { Masked } from '../../src-preload/contract/text.ts'
import { join, literal, slice } from '../masking/masked.ts'
import { SecretScope } from '../secrets/scope.ts'
import type { Scrubbable } from '../secrets/scrub.ts'
import { type ChatRecord, ChatStore } from '../store/chats.ts'
import { EntryStore } from '../store/entries.ts'
import { rewriting } from '../store/rewrite.ts'
import type { Kernel } from '../tools/kernel.ts'
import type { Approvals } from './approvals/approvals.ts'
import type { Job } from './jobs.ts'
import type { Providers } from './providers/providers.ts'
import { Questions } from './questions.ts'
import { recoverTurn } from './recovery.ts'
import { scrubbableChats } from './scrub.ts'
import { Transcript } from './transcript.ts'
import { TurnQueue, type TurnStatus } from './turn-queue.ts'
import { firstWorkspace } from './workspace.ts'

const UNTITLED = literal('New chat')
const TITLE_LENGTH = 60

type Parts = Kernel & { providers: Providers; approvals: Approvals; environmentRead: Promise<void> }

export interface TurnEnd {
  chatId: string
  workspace: string
  status: TurnStatus
}

/** All chats: making, finding and deleting them, and handing them work. */
export class Chats {
  readonly questions: Questions
  readonly scrubbable: Scrubbable
  readonly #parts: Parts & { store: ChatStore; entries: EntryStore }
  readonly #chats = new Map<string, { transcript: Transcript; turns: TurnQueue }>()
  readonly #deleting = new Set<Promise<void>>()
  readonly #turnEnds = new EventEmitter<{ end: [TurnEnd] }>()

  constructor(parts: Parts) {
    this.#parts = { ...parts, store: new ChatStore(parts.db), entries: new EntryStore(parts.db) }
    this.questions = new Questions(parts.masker)
    this.scrubbable = scrubbableChats({
      ...this.#parts,
      transcripts: () => [...this.#chats.values()].map(({ transcript }) => transcript),
      onRewritten: () => parts.emit('chats.rewritten', null),
    })
    for (const record of this.#parts.store.all()) {
      const transcript = this.#load(record)
      if (record.inTurn) recoverTurn(transcript, this.#parts.entries)
    }
  }

  /** Newest first. */
  list(): Chat[] {
    return [...this.#chats.values()].map(({ transcript }) => transcript.chat).sort((a, b) => b.updatedAt - a.updatedAt)
  }

  transcript(id: string): Transcript {
    return this.#get(id).transcript
  }

  turns(id: string): TurnQueue {
    return this.#get(id).turns
  }

  workspaceOf(id: string): string {
    return this.transcript(id).record.workspace
  }

  lastWorkspace(): string {
    return this.list()[0]?.workspace ?? firstWorkspace()
  }

  /** A chat that was never used is taken up again, so that empty ones don't pile up. */
  create(workspace = this.lastWorkspace()): Chat {
    const unused = this.list().find(({ title, state }) => title === UNTITLED && state === 'idle')
    const transcript = unused ? this.transcript(unused.id) : this.#load(newRecord(workspace))
    transcript.change({ workspace, updatedAt: Date.now() })
    return transcript.chat
  }

  /** Starts a turn, or queues it behind the one that is running. */
  async start(chatId: string, job: Job): Promise<void> {
    const { db, masker, known, environmentRead } = this.#parts
    const { transcript, turns } = this.#get(chatId)
    // What was typed may hold any value that can be known, so all of them are learned before it is masked.
    await Promise.all([environmentRead, known.refresh(transcript.record.workspace)])
    // It is accepted only once it can be saved.
    await rewriting(db)
    const secrets = new SecretScope({ ...this.#parts, live: true })
    const text = masker.text(job.text, { hold: secrets.holdPasted })
    if (transcript.record.title === UNTITLED) transcript.change({ title: titleFrom(text.text) })
    turns.add({ job, text, secrets })
  }

  search(query: string): ChatMatch[] {
    return this.#parts.entries
      .search(query)
      .map((match) => ({ ...match, title: this.transcript(match.chatId).record.title }))
  }

  async delete(id: string): Promise<void> {
    const deleting = this.#delete(id).finally(() => this.#deleting.delete(deleting))
    this.#deleting.add(deleting)
    await deleting
  }

  onTurnEnd(listener: (end: TurnEnd) => void): () => void {
    this.#turnEnds.on('end', listener)
    return () => this.#turnEnds.off('end', listener)
  }

  async close(): Promise<void> {
    await Promise.all([...this.#chats.values()].map(({ turns }) => turns.close()))
    await Promise.allSettled(this.#deleting)
    await rewriting(this.#parts.db)
  }

  async #delete(id: string): Promise<void> {
    await rewriting(this.#parts.db)
    const { transcript, turns } = this.#get(id)
    transcript.delete()
    this.#chats.delete(id)
    await turns.close()
    await this.#parts.commands.closeChat(id)
    await this.#parts.outputs.deleteChat(id)
  }

  #get(id: string): { transcript: Transcript; turns: TurnQueue } {
    const chat = this.#chats.get(id)
    if (!chat) throw new Error('This chat no longer exists.')
    return chat
  }

  #load(record: ChatRecord): Transcript {
    const transcript = new Transcript(this.#parts, record)
    const onTurnEnd = (status: TurnStatus): void => {
      this.#turnEnds.emit('end', { chatId: record.id, workspace: transcript.record.workspace, status })
    }
    const turns = new TurnQueue({ ...this.#parts, questions: this.questions, transcript, onTurnEnd })
    this.#chats.set(record.id, { transcript, turns })
    return transcript
  }
}

function newRecord(workspace: string): ChatRecord {
  return {
    id: randomUUID(),
    title: UNTITLED,
    workspace,
    model: null,
    updatedAt: Date.now(),
    usage: { input: 0, output: 0, cached: 0 },
    queued: [],
    inTurn: false,
    sawPlaceholder: false,
  }
}

/** The first line, cut between words, so that a scrub finds a value in it whole or not at all. */
function titleFrom(text: Masked): Masked {
  const start = text.search(/\S/)
  const line = /^.*/.exec(text.slice(start))?.[0].trimEnd() ?? ''
  if (line.length <= TITLE_LENGTH) return slice(text, start, start + line.length)
  const space = line.lastIndexOf(' ', TITLE_LENGTH)
  return join([slice(text, start, start + (space > 0 ? space : TITLE_LENGTH)), literal('…')])
}
