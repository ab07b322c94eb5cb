import { z } from 'zod'
import { call } from './call.ts'
import type { Entry, Usage } from './entries.ts'
import { type ModelRef, modelRef } from './settings.ts'
import type { Masked, MaskedJson, MaskedText } from './text.ts'

export interface Chat {
  id: string
  title: Masked
  workspace: string
  /** `null` follows the default model. */
  model: ModelRef | null
  updatedAt: number
  usage: Usage
  /** `waiting` means that an approval or a question is open. */
  state: 'idle' | 'working' | 'waiting'
  /** Messages typed during the turn, in order. */
  queued: { id: string; text: MaskedText }[]
}

export interface ChatMatch {
  chatId: string
  entryId: number
  title: Masked
  /** The words around the match. */
  snippet: Masked
}

export interface ToolSummary {
  name: Masked
  description: Masked
  /** The JSON Schema of its arguments. */
  schema: MaskedJson
}

const chat = z.object({ chatId: z.string() })

export const chatCalls = {
  /** Newest first. */
  'chats.list': call(z.void()).returns<Chat[]>(),
  /** Without a workspace: the last one used, or the folder that the app was started with. */
  'chats.create': call(z.object({ workspace: z.string().optional() })).returns<Chat>(),
  /** Shows the system's folder picker and moves the chat to what was picked. */
  'chats.pickWorkspace': call(chat).returns(),
  'chats.rename': call(chat.extend({ title: z.string().trim().min(1).max(200) })).returns(),
  'chats.setModel': call(chat.extend({ model: modelRef.nullable() })).returns(),
  'chats.delete': call(chat).returns(),
  /** Shows the system's save dialog and writes the chat as Markdown. */
  'chats.export': call(chat).returns(),
  'chats.search': call(z.object({ query: z.string().max(1000) })).returns<ChatMatch[]>(),
  /** The newest 100 entries, or the 100 that precede `before`; `from` extends the page back to that entry. */
  'chats.entries': call(chat.extend({ before: z.int().optional(), from: z.int().optional() })).returns<{
    entries: Entry[]
    hasEarlier: boolean
  }>(),
  /** A message, a `!command` or a `/tool {json}`. It is queued if a turn is running. */
  'chats.send': call(chat.extend({ text: z.string().min(1) })).returns(),
  /** Runs a tool with the arguments from its form. */
  'chats.runTool': call(chat.extend({ name: z.string(), args: z.record(z.string(), z.unknown()) })).returns(),
  'chats.tour': call(chat).returns(),
  'chats.unqueue': call(chat.extend({ id: z.string() })).returns(),
  'chats.stop': call(chat).returns(),
  /** Asks the model again after an error, a stop or a crash. */
  'chats.resume': call(chat).returns(),
  'chats.decide': call(z.object({ approvalId: z.uuid(), allow: z.boolean(), remember: z.boolean() })).returns(),
  /** `null` dismisses the question. The first answer wins. */
  'chats.answer': call(z.object({ questionId: z.uuid(), answer: z.string().nullable() })).returns(),
  'tools.list': call(z.void()).returns<ToolSummary[]>(),
}

export interface ChatEvents {
  'chats.changed': Chat
  'chats.deleted': { chatId: string }
  /** A new entry, or a new version of one. */
  'chats.entry': Entry
  /** More text for a streaming entry. Its marks count from the start of this piece. */
  'chats.delta': { chatId: string; entryId: number; part: 'text' | 'reasoning'; text: MaskedText }
  /** Stored chats were rewritten by a scrub: drop everything that was loaded. */
  'chats.rewritten': null
}
