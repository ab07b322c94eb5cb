// Every call and event that passes between the window and the main process. Both sides derive their types from here.
import { type ChatEvents, chatCalls } from './chats.ts'
import { type CommandEvents, commandCalls } from './commands.ts'
import { editCalls } from './edits.ts'
import { type OutputEvents, outputCalls } from './outputs.ts'
import { type PresetEvents, presetCalls } from './presets.ts'
import { type RunEvents, runCalls } from './runs.ts'
import { type SecretEvents, secretCalls } from './secrets.ts'
import { type ServerEvents, serverCalls } from './servers.ts'
import { type SettingsEvents, settingsCalls } from './settings.ts'
import { type WindowEvents, windowCalls } from './window.ts'

export const calls = {
  ...chatCalls,
  ...commandCalls,
  ...editCalls,
  ...outputCalls,
  ...presetCalls,
  ...runCalls,
  ...secretCalls,
  ...serverCalls,
  ...settingsCalls,
  ...windowCalls,
}

export type Calls = typeof calls

export type Events = ChatEvents &
  CommandEvents &
  OutputEvents &
  PresetEvents &
  RunEvents &
  SecretEvents &
  ServerEvents &
  SettingsEvents &
  WindowEvents
