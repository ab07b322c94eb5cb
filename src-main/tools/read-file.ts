import { isUtf8 } from 'node:buffer'
import { z } from 'zod'
import type { Label } from '../../src-preload/contract/text.ts'
import { TEXT_BUDGET } from '../output/model-text.ts'
import { pathArgument } from './files/arguments.ts'
import { bomLength, cut, type Excerpt, render } from './files/excerpt.ts'
import { characterStart, firstPage } from './files/page.ts'
import { checkedPath } from './files/paths.ts'
import { TextFile } from './files/text-file.ts'
import type { Kernel } from './kernel.ts'
import { defineTool, type Tool, type ToolContext } from './tool.ts'

/** Read past the longest page, so that a secret at its edge can be taken whole. */
const READ_AHEAD = 64 * 1024

const schema = z.strictObject({
  path: pathArgument,
  offset: z.int().min(0).optional().describe('The byte to start at: the next_offset of the page before.'),
  line: z.int().min(1).optional().describe('The line to start at, in place of offset. The first is 1.'),
  lines: z.int().min(1).optional().describe('At most this many lines.'),
  limit: z
    .int()
    .min(1)
    .optional()
    .describe(`At most about this many bytes (not lines); the default and the most is ${TEXT_BUDGET}.`),
})

export const readFile = ({ home, masker }: Pick<Kernel, 'home' | 'masker'>): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'read_file',
    description: 'Reads one page of a text file. Secrets in it show as markers; the file itself holds the real values.',
    schema,
    readOnly: true,
    async run({ path, offset, line, lines, limit = TEXT_BUDGET }, context) {
      if (offset !== undefined && line !== undefined) throw new Error('Give either offset or line, not both.')
      using file = new TextFile(await checkedPath(path, 'read', context, home), path)
      const start = offset ?? (await file.offsetOfLine(line ?? 1, context.signal))
      if (file.size > 0 && start > file.size) throw new Error(`${path} has only ${file.size} bytes.`)
      const ahead = file.excerpt(start, start + TEXT_BUDGET + READ_AHEAD, masker)
      const skipped = start === 0 ? bomLength(ahead.bytes) : characterStart(ahead.bytes, 0)
      const page = firstPage(cut(ahead, skipped), Math.min(limit, TEXT_BUDGET), lines)
      const [text, end] = [render(page), start + skipped + page.bytes.length]
      const total = Math.max(file.size, start + ahead.bytes.length)
      context.label(labelsOf(page, context))
      return {
        text: text.toString(),
        next_offset: end,
        has_more: end < total,
        total_bytes: total,
        ...(!isUtf8(text) && { note: 'Bytes that are not valid UTF-8 show as U+FFFD.' }),
      }
    },
  })

/** Values found by their shape are held only now, so that those around the page use up no room. */
function labelsOf({ bytes, spans }: Excerpt, { secrets }: ToolContext): Label[] {
  return spans.map(({ start, end, label }) =>
    label.claim === null ? secrets.hold(bytes.toString('utf8', start, end), label) : label,
  )
}
