// Every request carries every tool, so one schema that a provider dislikes would stop all chats.
import type { MaskedJson } from '../../../src-preload/contract/text.ts'
import { isRecord } from '../../tools/json.ts'

/** What Anthropic takes as the name of an argument. */
const PLAIN_NAME = /^[\w.-]{1,64}$/

/** A looser form of a tool's schema that all providers take. Calls are still checked against the real one. */
export function portableSchema(schema: MaskedJson): object {
  // Anthropic and OpenAI refuse a union at the top.
  const { anyOf: _any, oneOf: _one, allOf: _all, ...root } = JSON.parse(JSON.stringify(schema), withItems)
  const { plain = [], odd } = Object.groupBy(Object.entries(root.properties ?? {}), ([name]) =>
    PLAIN_NAME.test(name) ? 'plain' : 'odd',
  )
  const portable = { ...root, type: 'object', properties: Object.fromEntries(plain) }
  if (!odd) return portable
  const required: string[] = Array.isArray(root.required) ? root.required : []
  return {
    ...portable,
    required: required.filter((name) => PLAIN_NAME.test(name)),
    additionalProperties: true,
    description: `It also takes these properties: ${JSON.stringify(Object.fromEntries(odd))}`,
  }
}

/** OpenAI refuses a list whose items have no schema. */
function withItems(_key: string, node: unknown): unknown {
  return isRecord(node) && [node.type].flat().includes('array') ? { items: {}, ...node } : node
}
