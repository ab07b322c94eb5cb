import type { CallToolResult, TextContent } from '@modelcontextprotocol/server'
import { MARKER } from '../../../src-preload/contract/text.ts'
import { isRecord } from '../../tools/json.ts'
import type { Outcome } from '../../tools/seam.ts'

/** The result as JSON, or the error. What its markers stand for follows in a block of its own, outside the data. */
export function toolResult({ status, result, revealed, error, labels }: Outcome): CallToolResult {
  const data = revealed ?? result
  const hidden = labels.map(({ name, source }) => `${name} (from ${source})`)
  const texts = [
    error,
    data === undefined ? undefined : JSON.stringify(data),
    hidden.length > 0 ? `${MARKER} stands for: ${hidden.join(', ')}.` : undefined,
  ]
  return {
    content: texts.filter((text) => text !== undefined).map((text): TextContent => ({ type: 'text', text })),
    ...(isRecord(data) && { structuredContent: data }),
    isError: status !== 'done',
  }
}
