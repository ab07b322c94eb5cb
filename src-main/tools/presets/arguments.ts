import { randomUUID } from 'node:crypto'
import { SecretValue } from '../../secrets/envelope.ts'
import { fieldOf } from '../../secrets/walk.ts'
import { isRecord, replaceNodes } from '../json.ts'
import { type Reference, referencedNames, resolveReferences } from '../references.ts'
import type { Preset } from './definition.ts'
import { evaluate } from './expression.ts'

type Arguments = Record<string, unknown>

/** Finds a secret that the preset's own file names. Unlike a caller's reference, that may be in the environment. */
export type OwnSecrets = (name: string) => SecretValue | Reference

/** Turns the caller's arguments into the base tool's. The caller's references are left for the seam to resolve. */
export async function baseArguments(
  preset: Preset,
  args: Arguments,
  own: OwnSecrets,
  signal: AbortSignal,
): Promise<Arguments> {
  // Under an input map, a name in the input schema is the caller's own, whatever it means to the base tool.
  const passedOn = Object.keys(args).filter((key) => !fieldOf(preset.input_schema?.properties, key))
  refuseFixed(preset, passedOn)
  const fixed = resolveReferences(preset.fixed ?? {}, own) as Arguments
  const given = { ...(resolveReferences(missingDefaults(preset, args), own) as Arguments), ...args }
  const mapped = preset.input_map ? await applyInputMap(preset.name, preset.input_map, given, own, signal) : given
  refuseFixed(preset, Object.keys(mapped))
  return { ...mapped, ...fixed }
}

/** The defaults in the input schema of the arguments that the caller left out. */
function missingDefaults({ input_schema }: Preset, args: Arguments): Arguments {
  const properties = Object.entries(isRecord(input_schema?.properties) ? input_schema.properties : {})
  const defaults = properties.map(([key, schema]) => [key, fieldOf(schema, 'default')] as const)
  return Object.fromEntries(defaults.filter(([key, value]) => value !== undefined && !Object.hasOwn(args, key)))
}

/** The names in the references that a map spells out. */
function namesInMap(map = ''): string[] {
  return Array.from(map.matchAll(/["']\$secret["']\s*:\s*(["'])(.+?)\1/g), (match) => match[2] ?? '')
}

function refuseFixed({ name, fixed = {} }: Preset, keys: string[]): void {
  const key = keys.find((each) => Object.hasOwn(fixed, each))
  if (key) throw new Error(`preset '${name}' argument '${key}' is fixed and may not be supplied`)
}

/** The map sees a reference in the place of each envelope, under a name that no caller can guess. */
async function applyInputMap(
  name: string,
  map: string,
  args: Arguments,
  own: OwnSecrets,
  signal: AbortSignal,
): Promise<Arguments> {
  const envelopes = new Map<string, SecretValue<unknown>>()
  const input = replaceNodes(args, (node) => {
    if (!(node instanceof SecretValue)) return undefined
    const $secret = randomUUID()
    envelopes.set($secret, node)
    return { $secret }
  })
  const mapped = await evaluate(`preset '${name}' input map`, { expression: map, input }, signal)
  if (!isRecord(mapped)) throw new Error(`preset '${name}' input map must give an object`)
  const ownNames = new Set(namesInMap(map)).difference(new Set(referencedNames(args)))
  return resolveReferences(mapped, (each) => (ownNames.has(each) ? own(each) : envelopes.get(each))) as Arguments
}
