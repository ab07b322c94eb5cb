import { SecretValue } from '../../secrets/envelope.ts'
import { findSecrets } from '../../secrets/walk.ts'
import { isRecord } from '../json.ts'
import type { Kernel } from '../kernel.ts'
import { saveAs } from '../saving.ts'
import type { JsonSchema, Tool, ToolContext } from '../tool.ts'
import { validatorFor } from '../validation.ts'
import { baseArguments, type OwnSecrets } from './arguments.ts'
import type { Preset } from './definition.ts'
import { evaluate } from './expression.ts'

export type PresetParts = Pick<Kernel, 'vault' | 'commands'>

export function presetTool(preset: Preset, base: Tool, parts: PresetParts): Tool<Record<string, unknown>> {
  const { name, description, fixed, input_map, output_map, save_as } = preset
  const refuseMapOverSecret = (): never => {
    throw new Error(`preset '${name}' output map cannot run over a result that carries a secret`)
  }

  return {
    name,
    description,
    schema: callerSchema(preset, base.schema),
    readOnly: base.readOnly && !save_as,
    keepsReferences: true,
    // What an input map adds is not known yet. The seam checks again when the base tool is called.
    mintsSecret: (args) =>
      !save_as && !output_map && Boolean(base.mintsSecret?.({ ...(!input_map && args), ...fixed })),
    async run(args, context) {
      const baseArgs = await baseArguments(preset, args, await ownSecrets(name, context, parts), context.signal)
      if (output_map && base.mintsSecret?.(baseArgs)) refuseMapOverSecret()

      let result = await context.call(
        base.name,
        baseArgs,
        save_as ? saveAs(save_as, parts.vault, context.secrets) : undefined,
      )
      const carriesSecret = findSecrets(result).length > 0
      if (save_as && !carriesSecret) {
        throw new Error(`preset '${name}' got no secret to save as '${save_as}'. It got: ${JSON.stringify(result)}`)
      }
      if (output_map) {
        if (carriesSecret) refuseMapOverSecret()
        const job = { expression: output_map, input: result }
        result = (await evaluate(`preset '${name}' output map`, job, context.signal)) ?? null
      }
      const violation = preset.output_schema && (await validatorFor(preset.output_schema))(result)
      if (violation) throw new Error(`preset '${name}' result does not match its output schema: ${violation}`)
      return result
    },
  }
}

function callerSchema({ input_schema, input_map, fixed = {} }: Preset, base: JsonSchema): JsonSchema {
  if (input_schema || input_map) return { type: 'object', ...input_schema }
  // Left open, so that a fixed argument is refused as such. The base tool refuses an unknown one.
  const { properties, required, additionalProperties: _closed, ...rest } = base
  const free = (key: string) => !Object.hasOwn(fixed, key)
  return {
    ...rest,
    properties: Object.fromEntries(Object.entries(isRecord(properties) ? properties : {}).filter(([key]) => free(key))),
    required: Array.isArray(required) ? required.filter(free) : [],
  }
}

async function ownSecrets(preset: string, context: ToolContext, { vault, commands }: PresetParts): Promise<OwnSecrets> {
  const environment = await commands.environment()
  return (name) => {
    if (vault?.has(name)) return context.secrets.resolve(name)
    const value = Object.hasOwn(environment, name) && environment[name]
    if (value) return new SecretValue(value, name)
    const places = vault ? 'in neither the vault nor the environment' : 'not in the environment'
    throw new Error(`preset '${preset}' refers to the secret '${name}', which is ${places}`)
  }
}
