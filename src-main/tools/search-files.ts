import { join } from 'node:path'
import { z } from 'zod'
import { placeArgument, walkArguments } from './files/arguments.ts'
import { withinBudget } from './files/budget.ts'
import { requiredTexts } from './files/literals.ts'
import { checkedPath } from './files/paths.ts'
import { withinTimeLimit } from './files/ripgrep.ts'
import { type Line, search, type Target } from './files/search.ts'
import { checkText, TextFile } from './files/text-file.ts'
import { isFolder, type Walk, walk } from './files/walk.ts'
import type { Kernel } from './kernel.ts'
import { defineTool, type Tool } from './tool.ts'

/** About as many short lines as fit in a result. */
const MAX_MATCHES = 200
/** How much of a file tells whether it is text. */
const HEAD_BYTES = 8192

const schema = z.strictObject({
  pattern: z.string().min(1).max(10_000).describe("A regular expression in ripgrep's syntax, matched within a line."),
  path: placeArgument.describe('A folder or a file; by default the workspace.'),
  ...walkArguments,
  literal: z.boolean().optional().describe('Take the pattern as plain text.'),
  ignore_case: z.boolean().optional(),
  context: z.int().min(0).max(20).optional().describe('Lines to show before and after each match.'),
})

export const searchFiles = ({ home, masker }: Pick<Kernel, 'home' | 'masker'>): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'search_files',
    description:
      'Finds lines in text files with ripgrep, leaving out files that .gitignore names. ' +
      'It searches the text as read_file shows it, so no part of a secret can match.',
    schema,
    readOnly: true,
    async run(args, context) {
      const { path = '.', glob, include_ignored: includeIgnored, ignore_case: ignoreCase = false } = args
      const pattern = args.literal ? args.pattern.replace(/[\\.^$|()[\]{}*+?]/g, '\\$&') : args.pattern
      const real = await checkedPath(path, 'read', context, home)
      return withinTimeLimit(context.signal, async (signal) => {
        const scope = { folder: real, home, glob, includeIgnored, holding: requiredTexts(pattern) }
        const { targets, unread } = (await isFolder(real, path))
          ? await filesIn(scope, path, signal)
          : oneFile(real, path)
        const query = { pattern, ignoreCase, context: args.context ?? 0, maxMatches: MAX_MATCHES + 1 }
        const lines = await search(targets, query, masker, signal)
        const matches = withinBudget(firstMatches(lines).map(({ labels: _labels, ...line }) => line))
        context.label(lines.slice(0, matches.length).flatMap((line) => line.labels))
        return {
          matches,
          has_more: matches.length < lines.length,
          ...(unread && { note: `Not everything could be read: ${unread}` }),
        }
      })
    },
  })

interface Scope {
  targets: Target[]
  unread?: string | undefined
}

async function filesIn(scope: Walk, name: string, signal: AbortSignal): Promise<Scope> {
  const { files, unread } = await walk(scope, signal)
  return { targets: files.sort().map((file) => ({ path: join(scope.folder, file), name: join(name, file) })), unread }
}

/** A file that was asked for by name is not skipped in silence. */
function oneFile(path: string, name: string): Scope {
  using file = new TextFile(path, name)
  checkText(file.bytes(0, HEAD_BYTES), name)
  return { targets: [{ path, name }] }
}

function firstMatches(lines: Line[]): Line[] {
  const surplus = lines.filter((line) => !line.context)[MAX_MATCHES]
  return surplus ? lines.slice(0, lines.indexOf(surplus)) : lines
}
