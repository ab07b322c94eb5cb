import chats from './001-chats.ts'
import outputs from './002-outputs.ts'
import secrets from './003-secrets.ts'
import runs from './004-runs.ts'

/** In order; `user_version` counts how many a database has had. A released migration never changes: add one instead. */
export const migrations: string[] = [chats, outputs, secrets, runs]
