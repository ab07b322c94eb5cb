import chats from './001-chats.ts'

/** In order; `user_version` counts how many a database has had. A released migration never changes: add one instead. */
export const migrations: string[] = [chats]
