import { serialize } from 'node:v8'
import { z } from 'zod'
import type { Handlers } from '../../../src-preload/contract/call.ts'
import { type Calls, calls } from '../../../src-preload/contract/index.ts'
import { describeError } from '../../logging/errors.ts'
import type { Answer } from '../ipc.ts'
import type { Services } from '../services.ts'
import { chatHandlers } from './chats.ts'
import { commandHandlers } from './commands.ts'
import { editHandlers } from './edits.ts'
import { outputHandlers } from './outputs.ts'
import { presetHandlers } from './presets.ts'
import { runHandlers } from './runs.ts'
import { secretHandlers } from './secrets.ts'
import { serverHandlers } from './servers.ts'
import { settingsHandlers } from './settings.ts'
import { windowHandlers } from './window.ts'

/** Answers the page's calls. Each argument is checked against the contract, and each error is masked. */
export function answerCalls(services: Services): Answer {
  const handlers: Handlers<Calls> = {
    ...chatHandlers(services),
    ...commandHandlers(services),
    ...editHandlers(services),
    ...outputHandlers(services),
    ...presetHandlers(services),
    ...runHandlers(services),
    ...secretHandlers(services),
    ...serverHandlers(services),
    ...settingsHandlers(services),
    ...windowHandlers(services),
  }

  return async (name, args) => {
    try {
      if (!isCall(name)) throw new Error('There is no such call.')
      const checked = calls[name].args.safeParse(args)
      if (!checked.success) throw new Error(z.prettifyError(checked.error).replaceAll('✖ ', ''))
      const value = await handlers[name](checked.data as never)
      // An envelope in the answer throws here, where the page still gets an error.
      serialize(value)
      return { ok: true, value }
    } catch (error) {
      return { ok: false, error: services.masker.string(describeError(error)) }
    }
  }
}

function isCall(name: unknown): name is keyof Calls {
  return typeof name === 'string' && Object.hasOwn(calls, name)
}
