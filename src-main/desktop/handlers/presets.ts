import type { Handlers } from '../../../src-preload/contract/call.ts'
import type { presetCalls } from '../../../src-preload/contract/presets.ts'
import type { Services } from '../services.ts'

export function presetHandlers({ presets }: Services): Handlers<typeof presetCalls> {
  return {
    'presets.list': () => presets.load().then(() => presets.list()),
    'presets.read': ({ id }) => presets.read(id),
    'presets.save': ({ text, id }) => presets.save(text, id),
    'presets.delete': ({ id }) => presets.delete(id),
  }
}
