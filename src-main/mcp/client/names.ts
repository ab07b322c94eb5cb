// Names that every provider takes: letters, digits, `_` and `-`, a letter first (Gemini), at most 64 (OpenAI).
import { hash } from 'node:crypto'

const MAX_NAME = 64
/** Leaves most of a name for the tool. */
const MAX_ID = 24
const HASH_LENGTH = 6

/** A server's id. It never holds the `__` that ends it in a tool's name, so two servers' tools can't share a name. */
export function serverId(name: string, taken: string[]): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/gi) ?? []
  const base = words
    .join('_')
    .replace(/^(?![a-z])/i, 'mcp')
    .slice(0, MAX_ID)
    .replace(/_$/, '')
  let id = base
  for (let count = 2; taken.includes(id); count++) id = `${base}${count}`
  return id
}

/** `SERVER__TOOL`. A name that had to be changed to fit ends in a hash, so it is unique whatever else the server lists. */
export function toolName(id: string, tool: string): string {
  const name = `${id}__${tool}`
  const safe = name.replace(/[^\w-]/g, '_')
  if (safe === name && name.length <= MAX_NAME) return name
  return `${safe.slice(0, MAX_NAME - HASH_LENGTH - 1)}_${hash('sha256', tool).slice(0, HASH_LENGTH)}`
}
