import { isAscii, isUtf8 } from 'node:buffer'
import { z } from 'zod'
import { pathArgument } from './files/arguments.ts'
import { MAX_EDIT_BYTES } from './files/edits.ts'
import type { Excerpt } from './files/excerpt.ts'
import { refusePlaceholders } from './files/no-write-back.ts'
import { checkedPath } from './files/paths.ts'
import { replace } from './files/replace.ts'
import { missing } from './files/text-file.ts'
import type { Kernel } from './kernel.ts'
import { defineTool, type Tool } from './tool.ts'

const ADVICE = 'Leave the secret, and the name or line that introduces it, as they are.'

const schema = z.strictObject({
  path: pathArgument,
  old_text: z.string().min(1).describe('The text to replace, exactly as read_file shows it. It must occur once.'),
  new_text: z.string(),
  replace_all: z.boolean().optional().describe('Replace every occurrence.'),
})

export const editFile = ({ home, edits }: Pick<Kernel, 'home' | 'edits'>): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'edit_file',
    description: 'Replaces a piece of a text file. Its secrets, line ends and BOM stay as they are.',
    schema,
    async run({ path, old_text: oldText, new_text: newText, replace_all: all = false }, context) {
      if (oldText === newText) throw new Error('old_text and new_text are the same.')
      let replacements = 0
      const make = (file: Excerpt | undefined): Buffer => {
        if (!file) throw missing(path)
        if (!isAscii(Buffer.from(oldText + newText)) && !isUtf8(file.bytes)) {
          throw new Error(`${path} is not UTF-8, so old_text and new_text may hold only ASCII. iconv can convert it.`)
        }
        const checkNew = (text: string): void => refusePlaceholders(text, file, context)
        const { bytes, count } = replace(file, { oldText, newText, all, checkNew }, MAX_EDIT_BYTES)
        replacements = count
        return bytes
      }
      const real = await checkedPath(path, 'write', context, home)
      const { created: _never, ...changed } = await edits.apply({ path: real, make, advice: ADVICE }, context)
      return { ...changed, replacements }
    },
  })
