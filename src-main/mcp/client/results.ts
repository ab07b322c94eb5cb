import { isDeepStrictEqual } from 'node:util'
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client'
import { SecretValue } from '../../secrets/envelope.ts'
import { envelopeAt } from '../../secrets/walk.ts'
import { isRecord } from '../../tools/json.ts'

interface Result {
  data?: unknown
  text?: string
  /** Images, sound, files and links, without their bytes. */
  attachments?: object[]
  secret?: SecretValue
  note?: string
}

/** What Sotto's tool returns for a server's result. It is not masked yet: the seam does that. */
export function toResult(result: CallToolResult, tool: string, secretFields: string[]): Result {
  const text = result.content.flatMap((block) => textOf(block) ?? []).join('\n')
  const data = result.structuredContent
  if (result.isError) {
    // An envelope makes its value known, so a marked field is masked in the error too.
    for (const field of secretFields) if (field) withEnvelopes(data ?? parsed(text), [field])
    throw new Error(text || (data === undefined ? 'The tool failed without saying why.' : JSON.stringify(data)))
  }
  if (secretFields.length > 0) return concealed(data, text, tool, secretFields)
  const attachments = result.content.filter((block) => textOf(block) === undefined).map(describe)
  return {
    ...(data !== undefined && { data }),
    ...(!repeats(text, data) && { text }),
    ...(attachments.length > 0 && { attachments }),
  }
}

/** The text is left out, since it usually says the same as the data in words that can't be marked. */
function concealed(structured: unknown, text: string, tool: string, fields: string[]): Result {
  const whole = (): SecretValue => {
    const parts = [JSON.stringify(structured), repeats(text, structured) ? '' : text]
    return new SecretValue(parts.filter(Boolean).join('\n'), `result of ${tool}`)
  }
  if (fields.includes('')) return { secret: whole() }
  const data = withEnvelopes(structured ?? parsed(text), fields)
  if (data !== undefined) return { data }
  return {
    secret: whole(),
    note: 'A field that is marked as secret was not in the result, so all of it is kept secret.',
  }
}

function withEnvelopes(data: unknown, fields: string[]): unknown {
  try {
    return envelopeAt(data, fields)
  } catch {
    return undefined
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** The specification has servers repeat structured data as text, for older clients. */
function repeats(text: string, data: unknown): boolean {
  if (data === undefined) return false
  return !text || (isRecord(data) && Object.values(data).includes(text)) || isDeepStrictEqual(parsed(text), data)
}

function textOf(block: ContentBlock): string | undefined {
  if (block.type === 'text') return block.text
  return block.type === 'resource' && 'text' in block.resource ? block.resource.text : undefined
}

function describe(block: ContentBlock): object {
  if (block.type === 'image' || block.type === 'audio') {
    return { type: block.type, mime_type: block.mimeType, bytes: Buffer.byteLength(block.data, 'base64') }
  }
  if (block.type === 'resource') return { type: 'file', uri: block.resource.uri, mime_type: block.resource.mimeType }
  return block.type === 'resource_link' ? { type: 'link', uri: block.uri, name: block.name } : { type: block.type }
}
