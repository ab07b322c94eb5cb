import { readdir } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { z } from 'zod'
import { placeArgument, walkArguments } from './files/arguments.ts'
import { withinBudget } from './files/budget.ts'
import { checkedPath, realPath } from './files/paths.ts'
import { withinTimeLimit } from './files/ripgrep.ts'
import { isFolder, walk } from './files/walk.ts'
import type { Kernel } from './kernel.ts'
import { defineTool, type Tool } from './tool.ts'

/** More names than these are seldom read; a glob finds a file sooner. */
const MAX_PAGE = 1000

const schema = z.strictObject({
  path: placeArgument.describe('A folder; by default the workspace.'),
  ...walkArguments,
  offset: z.int().min(0).optional().describe('The next_offset of the page before.'),
})

export const listFiles = ({ home }: Pick<Kernel, 'home'>): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'list_files',
    description:
      "Lists a folder's entries and then the files below them, nearest first, without those that .gitignore names. " +
      'With a glob, lists only the files that match.',
    schema,
    readOnly: true,
    async run({ path = '.', glob, include_ignored: includeIgnored, offset = 0 }, context) {
      const folder = await checkedPath(path, 'read', context, home)
      if (!(await isFolder(folder, path))) throw new Error(`${path} is not a folder.`)
      const [{ files, unread }, entries] = await Promise.all([
        withinTimeLimit(context.signal, (signal) => walk({ folder, home, glob, includeIgnored }, signal)),
        glob ? [] : entriesOf(folder, await realPath(home)),
      ])
      const all = nearestFirst(new Set([...entries, ...files]))
      const page = withinBudget(all.slice(offset, offset + MAX_PAGE).map((file) => join(path, file)))
      const end = offset + page.length
      return {
        files: page,
        next_offset: end,
        has_more: end < all.length,
        total: all.length,
        ...(unread && { note: `Not everything could be read: ${unread}` }),
      }
    },
  })

/** What ripgrep would leave out but a person sees first: folders, links, and ignored files such as .env. */
async function entriesOf(folder: string, dataFolder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true })
  return entries
    .filter((entry) => join(folder, entry.name) !== dataFolder)
    .map((entry) => (entry.isDirectory() ? entry.name + sep : entry.name))
}

function nearestFirst(paths: Iterable<string>): string[] {
  const byDepth: string[][] = []
  for (const path of paths) {
    const depth = path.slice(0, -1).split(sep).length
    byDepth[depth] ??= []
    byDepth[depth].push(path)
  }
  return byDepth.flatMap((level) => level.sort())
}
