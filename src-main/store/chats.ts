import type { Database } from 'better-sqlite3'
import type { Chat } from '../../src-preload/contract/chats.ts'
import { stored } from '../masking/masked.ts'

export interface ChatRecord extends Omit<Chat, 'state'> {
  /** Whether a turn is running, so that one cut by a crash is found at the next start. */
  inTurn: boolean
  /** Whether the chat has shown the model `[REDACTED]` or `[secret]`. */
  sawPlaceholder: boolean
}

/** The chats, without their entries. */
export class ChatStore {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  all(): ChatRecord[] {
    const bodies = this.#db.prepare<[], string>('SELECT body FROM chats').pluck().all()
    return bodies.map((body) => stored<ChatRecord>(JSON.parse(body)))
  }

  save(chat: ChatRecord): void {
    this.#db
      .prepare('INSERT INTO chats (id, body) VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body')
      .run(chat.id, JSON.stringify(chat))
  }

  /** Its entries go with it. */
  delete(id: string): void {
    this.#db.prepare('DELETE FROM chats WHERE id = ?').run(id)
  }
}
