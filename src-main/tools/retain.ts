import { Buffer } from 'node:buffer'
import type { MaskedJson } from '../../src-preload/contract/text.ts'
import type { Outputs } from '../output/outputs.ts'
import { jsonPath, replaceNodes } from './json.ts'

/** The most of one result that a model or a transcript gets. */
export const MAX_RESULT_BYTES = 24 * 1024
/** Below this, text reads well enough inside JSON. */
const LONG_TEXT_CHARS = 1024
/** Small enough that the app stays responsive between two writes. */
const SLICE_BYTES = 256 * 1024

export function isTooLarge(result: unknown): boolean {
  return Buffer.byteLength(JSON.stringify(result)) > MAX_RESULT_BYTES
}

/** Keeps a result as an output, and returns the preview that stands for it. */
export async function retain(outputs: Outputs, chatId: string, tool: string, result: MaskedJson) {
  const capture = outputs.open({ chatId, command: `/${tool}` })
  const bytes = Buffer.from(asLines(result))
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    if (!capture.write('stdout', bytes.subarray(at, at + SLICE_BYTES))) await capture.drained()
  }
  const { labels: _labels, ...preview } = await capture.end({ exitCode: 0 })
  return preview
}

/** JSON would escape long text onto one line, where paging and search by line are of no use, so it follows unescaped. */
function asLines(result: MaskedJson): string {
  if (typeof result === 'string') return result
  const texts: string[] = []
  const outline = replaceNodes(result, (node, path) => {
    if (!holdsLongText(node)) return node
    if (typeof node !== 'string') return undefined
    texts.push(`--- ${jsonPath(path)}\n${node}`)
    return '(text below)'
  })
  return `${[JSON.stringify(outline, null, 2), ...texts].join('\n')}\n`
}

function holdsLongText(node: unknown): boolean {
  if (typeof node === 'string') return node.length >= LONG_TEXT_CHARS && node.includes('\n')
  return typeof node === 'object' && node !== null && Object.values(node).some(holdsLongText)
}
