// A process can leave its parent, group and session, but it keeps its environment. So each command carries a tag there.
import { randomBytes } from 'node:crypto'

export const TAG_VARIABLE = 'SOTTO_TAG'

/** A tag begins with its parent's, so that ending a chat, the app, or a Sotto around this one finds all that is under it. */
export function newTag(parent = process.env[TAG_VARIABLE] ?? ''): string {
  return `${parent}${randomBytes(4).toString('hex')}.`
}
