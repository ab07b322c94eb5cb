import type { Handlers } from '../../../src-preload/contract/call.ts'
import type { commandCalls } from '../../../src-preload/contract/commands.ts'
import type { Services } from '../services.ts'

export function commandHandlers({ commands, known }: Services): Handlers<typeof commandCalls> {
  return {
    'commands.list': () => commands.list(),
    'commands.stop': async ({ chatId, outputId }) => {
      await commands.find(chatId, outputId).stop()
    },
    'commands.input': ({ chatId, outputId, text, secret }) => {
      const command = commands.find(chatId, outputId)
      if (secret && text) known.add(text, { name: 'password', source: 'typed at a prompt' })
      command.type(`${text}\n`)
    },
    'commands.closeShell': ({ chatId, id }) => commands.shells.close(chatId, id),
  }
}
