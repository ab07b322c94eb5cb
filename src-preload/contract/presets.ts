import { z } from 'zod'
import { call } from './call.ts'
import type { Masked } from './text.ts'

/** One preset file. A file that can't be read as a preset has only `problem` to show. */
export interface PresetInfo {
  /** Names the file in the calls below. */
  id: string
  file: Masked
  /** It comes with Sotto. Saving it makes a copy in the data folder, which takes its place. */
  bundled: boolean
  preset?: { name: Masked; description: Masked; tool: Masked; saveAs?: Masked }
  /** Why it is disabled. */
  problem?: Masked
}

const file = z.object({ id: z.string() })

export const presetCalls = {
  'presets.list': call(z.void()).returns<PresetInfo[]>(),
  'presets.read': call(file).returns<Masked>(),
  /** Without `id` it makes a new file. Text that is not a working preset, or that holds a secret, is refused. */
  'presets.save': call(z.object({ id: z.string().optional(), text: z.string() })).returns(),
  'presets.delete': call(file).returns(),
}

export interface PresetEvents {
  'presets.changed': null
}
