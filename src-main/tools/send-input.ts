import { z } from 'zod'
import type { Commands } from '../exec/commands.ts'
import { revealText } from '../secrets/walk.ts'
import { nameOrEnvelope, secretReference } from './references.ts'
import { timeoutSeconds } from './run-command.ts'
import { defineTool, type Tool } from './tool.ts'
import { refuseWriteBack } from './write-back.ts'

const DEFAULT_WAIT_SECONDS = 60

const schema = z.strictObject({
  output_id: z.string().describe('From the result of run_command.'),
  text: z.string().optional().describe('What to type. "\\u0003" is Ctrl-C, and "\\u0004" ends the input.'),
  secret: secretReference
    .optional()
    .describe('A handle or vault name whose value to type in place of text. The person is asked.'),
  enter: z
    .boolean()
    .optional()
    .describe('Whether to press Enter after it. The default is yes, unless it ends in a control key.'),
  wait_seconds: timeoutSeconds
    .optional()
    .describe(`How long to wait for the command to end or ask again. The default is ${DEFAULT_WAIT_SECONDS}.`),
})

export const sendInput = ({ commands }: { commands: Commands }): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'send_input',
    description:
      'Types into a command that is running in a shell, and waits until it ends or asks again. ' +
      'With neither text nor secret it only waits, for any running command.',
    schema,
    async run({ output_id, text, secret, enter, wait_seconds = DEFAULT_WAIT_SECONDS }, context) {
      if (text !== undefined && secret !== undefined) throw new Error('Give either text or secret, not both.')
      refuseWriteBack('The input', text ?? '', context)
      const running = commands.find(context.chatId, output_id)
      const { command, shell } = running.info

      let keys = text
      if (secret !== undefined) {
        const destination = `the input of the command ${command}`
        keys = revealText(await context.secrets.use(nameOrEnvelope(secret), destination, context.approve))
      } else if (text !== undefined && shell) {
        // What is typed into an interpreter is as good as a command.
        const unsandboxed = running.sandboxed
          ? undefined
          : `It is typed into ${command}, which runs outside the sandbox.`
        await context.approve({ kind: 'command', command: text, cwd: context.workspace, unsandboxed })
      }
      if (keys !== undefined) running.type((enter ?? !/\p{Cc}$/u.test(keys)) ? `${keys}\n` : keys)

      context.show({ outputId: output_id })
      const { labels, ...result } = await running.attend({
        ms: wait_seconds * 1000,
        prompt: true,
        signal: context.signal,
      })
      context.label(labels)
      return result
    },
  })
