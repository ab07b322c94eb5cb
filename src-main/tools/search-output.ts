import { z } from 'zod'
import { excerptsOf, MAX_EXCERPTS } from '../output/excerpts.ts'
import type { Kernel } from './kernel.ts'
import { defineTool, type Tool } from './tool.ts'

export const searchOutput = ({ outputs }: Pick<Kernel, 'outputs'>): Tool =>
  defineTool({
    name: 'search_output',
    description:
      'Search the full output of a command, line by line. Returns how many lines match, and the first of them with ' +
      'their line numbers and byte offsets, which read_output takes.',
    readOnly: true,
    schema: z.strictObject({
      output_id: z.string(),
      pattern: z.string().min(1).describe('A JavaScript regular expression, or plain text with `literal`.'),
      literal: z.boolean().optional().describe('Take the pattern as plain text.'),
      ignore_case: z.boolean().optional(),
      context: z.int().min(0).optional().describe('Lines to show before and after each match. Default 0, at most 20.'),
      skip: z.int().min(0).optional().describe('Matches to pass over, to get those after the first result.'),
    }),
    async run({ output_id, pattern, literal, ignore_case, context: lines = 0, skip = 0 }, context) {
      const { complete, note } = outputs.info(output_id, context.chatId)
      const query = { pattern, regex: !literal, ignoreCase: ignore_case ?? false }
      const reports = await Array.fromAsync(
        outputs.search(output_id, { query, skip, limit: MAX_EXCERPTS }, context.signal),
      )
      const total = reports.at(-1)?.count ?? 0
      const found = reports.flatMap(({ matches }) => matches)
      const { excerpts, labels } = excerptsOf(outputs.reader(output_id), found, lines)
      context.label(labels)
      const hint = total === 0 && !ignore_case && 'Nothing matched with this letter case; see ignore_case.'
      const notes = [hint, note].filter(Boolean).join(' ')
      const next = skip + excerpts.length
      return {
        matches: excerpts,
        total_matches: total,
        has_more: next < total,
        ...(next < total && { next_skip: next }),
        complete,
        ...(notes && { note: notes }),
      }
    },
  })
