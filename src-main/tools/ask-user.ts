import { z } from 'zod'
import { SecretValue } from '../secrets/envelope.ts'
import { defineTool, type Tool } from './tool.ts'

const schema = z.strictObject({
  question: z.string().min(1).max(4000),
  sensitive: z.boolean().optional().describe('True if the answer is a password, key or token.'),
})

export const askUser = (): Tool<z.input<typeof schema>> =>
  defineTool({
    name: 'ask_user',
    description:
      'Asks the person a question and waits for the answer. Ask for a credential only with `sensitive`: it is typed ' +
      'into a password field, and you get [secret] and a handle that other tools accept until this turn ends.',
    schema,
    readOnly: true,
    async run({ question, sensitive = false }, context) {
      const answer = await context.ask(question, sensitive)
      if (!(answer instanceof SecretValue)) return { status: 'answered', text: answer }
      context.secrets.adopt(answer)
      return { status: 'sensitive', secret: answer }
    },
  })
