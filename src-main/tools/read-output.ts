import { z } from 'zod'
import type { Kernel } from './kernel.ts'
import { defineTool, type Tool } from './tool.ts'

export const readOutput = ({ outputs }: Pick<Kernel, 'outputs'>): Tool =>
  defineTool({
    name: 'read_output',
    description:
      'Read a page of the full output of a command, also while it runs. Start at a byte offset or at a line number, ' +
      'and go on from next_offset while has_more is true. To find something in a long output, use search_output first.',
    readOnly: true,
    schema: z.strictObject({
      output_id: z.string(),
      offset: z.int().min(0).optional().describe('The byte to start at. Default: 0.'),
      line: z.int().min(1).optional().describe('The line to start at, from 1, instead of an offset.'),
      limit: z.int().min(1).optional().describe('The most bytes (not lines) to return. Default and maximum: 20480.'),
    }),
    run({ output_id, ...request }, context) {
      const { labels, ...page } = outputs.page(output_id, request, context.chatId)
      context.label(labels)
      return page
    },
  })
