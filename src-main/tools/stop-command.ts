import { z } from 'zod'
import type { Commands } from '../exec/commands.ts'
import { defineTool, type Tool } from './tool.ts'

const schema = z.strictObject({
  output_id: z
    .string()
    .optional()
    .describe('The command to stop, from the result of run_command. Its shell stays open.'),
  shell: z.string().optional().describe('The shell to close, with all that runs in it.'),
})

export const stopCommand = ({ commands }: { commands: Commands }): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'stop_command',
    description: 'Stops a running command with every process that it started, or closes a shell. The output is kept.',
    schema,
    async run({ output_id, shell }, context) {
      if (output_id !== undefined && shell === undefined) {
        const { labels, ...result } = await commands.find(context.chatId, output_id).stop()
        context.label(labels)
        return result
      }
      if (shell === undefined || output_id !== undefined) throw new Error('Give either output_id or shell.')
      await commands.shells.close(context.chatId, shell)
      return { shell, closed: true }
    },
  })
