import { z } from 'zod'
import { call } from './call.ts'
import type { Masked } from './text.ts'

export type Waiting = 'text' | 'password' | null

export interface CommandInfo {
  outputId: string
  chatId: string
  command: Masked
  /** The persistent shell that it runs in. Only there can it take input. */
  shell?: string
  /** Its tool call has returned, and it goes on by itself. */
  background: boolean
  waiting: Waiting
}

export interface ShellInfo {
  id: string
  chatId: string
  name: 'bash' | 'zsh' | 'PowerShell'
  sandboxed: boolean
}

/** All that is running, in every chat. A one-shot command is listed only once it is in the background. */
export interface Running {
  commands: CommandInfo[]
  shells: ShellInfo[]
}

const command = z.object({ chatId: z.string(), outputId: z.string() })

export const commandCalls = {
  'commands.list': call(z.void()).returns<Running>(),
  'commands.stop': call(command).returns(),
  /** Types one line. A `secret` one becomes a known value first. */
  'commands.input': call(command.extend({ text: z.string(), secret: z.boolean() })).returns(),
  'commands.closeShell': call(z.object({ chatId: z.string(), id: z.string() })).returns(),
}

export interface CommandEvents {
  'commands.changed': Running
}
