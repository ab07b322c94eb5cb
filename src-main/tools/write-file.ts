import { isUtf8 } from 'node:buffer'
import { z } from 'zod'
import { pathArgument } from './files/arguments.ts'
import { bomLength, type Excerpt } from './files/excerpt.ts'
import { lineEndOf, withLineEnd } from './files/line-ends.ts'
import { refusePlaceholders } from './files/no-write-back.ts'
import { checkedPath } from './files/paths.ts'
import type { Kernel } from './kernel.ts'
import { defineTool, type Tool } from './tool.ts'

const ADVICE = 'Use edit_file on the text around it.'

const schema = z.strictObject({ path: pathArgument, content: z.string().describe('All of the new text.') })

export const writeFile = ({ home, edits }: Pick<Kernel, 'home' | 'edits'>): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'write_file',
    description:
      'Creates a text file, with its folders, or replaces all of one and keeps its CRLF line ends and BOM. ' +
      'A file that holds a secret is not replaced: use edit_file.',
    schema,
    async run({ path, content }, context) {
      if (/[/\\]$/.test(path)) throw new Error(`${path} names a folder, not a file.`)
      const make = (file: Excerpt | undefined): Buffer => {
        refusePlaceholders(content, file, context)
        return Buffer.from(file ? inStyleOf(file.bytes, content) : content)
      }
      return edits.apply({ path: await checkedPath(path, 'write', context, home), make, advice: ADVICE }, context)
    },
  })

function inStyleOf(old: Buffer, content: string): string {
  if (content.includes('\ufffd') && !isUtf8(old)) {
    throw new Error(
      'The file is not UTF-8, and U+FFFD would be saved over the characters it stands for. Use edit_file.',
    )
  }
  const text = lineEndOf(old) === '\r\n' ? withLineEnd(content, '\r\n') : content
  return bomLength(old) > 0 ? text.replace(/^\ufeff?/, '\ufeff') : text
}
