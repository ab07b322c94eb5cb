// What a chat's transcript is made of. The model's view of a chat is derived from the same entries.
import type { Permission } from './permissions.ts'
import type { Label, Masked, MaskedJson, MaskedText } from './text.ts'

export interface Usage {
  input: number
  output: number
  /** The part of `input` that was read from the provider's cache. */
  cached: number
}

export interface UserBody {
  kind: 'user'
  text: MaskedText
}

/** One reply of the model. The agent's tool entries that follow are its calls, so it may have no text. */
export interface AssistantBody {
  kind: 'assistant'
  text: MaskedText
  reasoning: MaskedText
  /** While true, the text arrives as `chats.delta` events. */
  streaming: boolean
  usage?: Usage
}

/** What a tool shows the person beside its result. The model gets none of it. */
export interface ToolDisplay {
  /** The retained output that the call is writing. */
  outputId?: string
  /** A unified diff, cut if it is long, and the count of its lines. `undoId` works until the app quits. */
  edit?: { path: Masked; diff: MaskedText; added: number; removed: number; undoId: string }
}

/** An envelope in a result, where `[secret]` now stands. */
export interface OfferedSecret {
  /** The pending secret that holds it; absent where nobody is there to see it. */
  id?: string
  label: Masked
  /** A JSON pointer into the result. */
  path: Masked
  handle?: string
}

export interface Question {
  id: string
  text: Masked
  sensitive: boolean
  status: 'open' | 'answered' | 'dismissed' | 'timed_out'
  /** Never present for a sensitive question. */
  answer?: MaskedText
}

export interface Approval {
  id: string
  permissions: Permission<Masked>[]
  /** What "remember" would cover, such as `npm test in this workspace`; absent when nothing can be remembered. */
  rememberAs?: Masked
}

export interface ToolBody {
  kind: 'tool'
  by: 'agent' | 'person'
  /** The model's own id for the call. */
  callId?: Masked
  name: Masked
  args: MaskedJson
  status: 'running' | 'done' | 'failed' | 'denied' | 'stopped'
  result?: MaskedJson
  error?: Masked
  /** What the markers in the result stood for. */
  labels: Label[]
  secrets: OfferedSecret[]
  display: ToolDisplay
  /** Present while the call waits for the person. */
  approval?: Approval
  question?: Question
}

export interface NoticeBody {
  kind: 'notice'
  /**
   * `chats.resume` goes on from an `error` or an `interrupted` turn. A `summary` replaces older entries for the model.
   * A `guide` is the tour speaking.
   */
  notice: 'error' | 'interrupted' | 'stopped' | 'summary' | 'guide'
  text: Masked
}

export type EntryBody = UserBody | AssistantBody | ToolBody | NoticeBody

/** Ids rise in the order of the transcript. */
export type Entry<Body extends EntryBody = EntryBody> = Body & { id: number; chatId: string; at: number }
