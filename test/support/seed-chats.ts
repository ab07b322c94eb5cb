// Chats written straight into the database, for what would take too long to type.
import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { ChatStore } from '../../src-main/store/chats.ts'
import { databasePath, openDatabase } from '../../src-main/store/database.ts'
import { EntryStore } from '../../src-main/store/entries.ts'

const plain = (text) => ({ text, marks: [] })

/** Each chat is `{ title, texts, updatedAt }`; its texts are the person's and the model's in turn. */
export function seedChats({ home, workspace }, chats) {
  mkdirSync(home, { recursive: true, mode: 0o700 })
  const { db } = openDatabase(databasePath(home, 'app'))
  const entries = new EntryStore(db)
  db.transaction(() => {
    for (const { title, texts = [], updatedAt = Date.now() } of chats) {
      const chatId = randomUUID()
      const usage = { input: 0, output: 0, cached: 0 }
      new ChatStore(db).save({ id: chatId, title, workspace, model: null, updatedAt, usage, queued: [], inTurn: false })
      for (const [at, text] of texts.entries()) {
        const body = at % 2 ? { kind: 'assistant', reasoning: plain(''), streaming: false } : { kind: 'user' }
        entries.save({ ...body, text: plain(text), id: entries.nextId(), chatId, at: updatedAt })
      }
    }
  })()
  db.close()
}
