import { z } from 'zod'
import { checkName } from '../../secrets/vault.ts'
import { fieldOf } from '../../secrets/walk.ts'
import { jsonPath, type Path } from '../json.ts'
import { parseJson } from '../parse-json.ts'
import { validatorFor } from '../validation.ts'
import { checkExpression } from './expression.ts'

const object = z.record(z.string(), z.unknown(), 'expected an object')

const presetFile = z.strictObject({
  // What every model provider accepts as a tool's name.
  name: z
    .string()
    .regex(/^[a-z_][\w-]{0,63}$/i, 'expected 1 to 64 letters, digits, "_" or "-", starting with a letter'),
  description: z.string(),
  tool: z.string(),
  input_schema: object.refine(({ type = 'object' }) => type === 'object', 'expected "type": "object"').optional(),
  input_map: z.string().optional(),
  fixed: object.optional(),
  output_map: z.string().optional(),
  output_schema: object.optional(),
  save_as: z.string().optional(),
})

export type Preset = z.infer<typeof presetFile>

/** Reads the text of a preset file. An error says where the fault is and quotes no value. */
export function parsePreset(text: string): Preset {
  const { data: preset, error } = presetFile.safeParse(parseJson('The file', text))
  if (error) {
    throw new Error(error.issues.map(({ path, message }) => `${jsonPath(path as Path)}: ${message}.`).join(' '))
  }
  const offered = Object.keys(preset.fixed ?? {}).find((key) => fieldOf(preset.input_schema?.properties, key))
  if (offered && !preset.input_map) throw new Error(`"${offered}" is fixed, so input_schema can't offer it.`)
  if (preset.save_as !== undefined) checkName(preset.save_as)
  return preset
}

/** Throws unless the preset's schemas and maps compile. */
export async function checkCompiles(preset: Preset): Promise<void> {
  for (const key of ['input_schema', 'output_schema'] as const) {
    if (!preset[key]) continue
    await validatorFor(preset[key]).catch((cause) => {
      if (cause instanceof RangeError) throw new Error(`${key} has a $ref that leads back to itself.`)
      throw new Error(`${key} is not a valid JSON Schema`, { cause })
    })
  }
  for (const key of ['input_map', 'output_map'] as const) {
    if (preset[key] !== undefined) await checkExpression(key, preset[key])
  }
}
