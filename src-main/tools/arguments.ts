import { bind } from './binding.ts'
import { isRecord, jsonPath } from './json.ts'
import { checkSize } from './limits.ts'
import { resolveReferences } from './references.ts'
import type { Caller, JsonSchema, Tool } from './tool.ts'
import { validatorFor } from './validation.ts'

export interface Prepared {
  args: unknown
  /** Asks the person about each secret that `args` holds in the open. The tool may run only after it. */
  approveSecrets(): Promise<void>
}

/** Checks what a caller sent, and turns its references into envelopes and those, where the schema says so, into values. */
export async function prepareArguments(tool: Tool, sent: unknown, caller: Caller): Promise<Prepared> {
  checkSize(`The argument list of ${tool.name}`, sent)
  if (!isRecord(sent)) throw new Error(`The arguments of ${tool.name} must be a JSON object.`)
  const given = withoutBlanks(sent, tool.schema)
  const enveloped = resolveReferences(given, (name) => caller.secrets.resolve(name))

  // A schema with a broken or endless reference comes from an MCP server, which checks its own arguments.
  const violation = await validatorFor(tool.schema)
    .then((validate) => validate(enveloped))
    .catch(() => undefined)
  if (violation) throw new Error(`Invalid arguments for ${tool.name}: ${violation}.`)

  const { args, opened } = tool.keepsReferences ? { args: given, opened: [] } : bind(enveloped, tool.schema)
  return {
    args,
    async approveSecrets() {
      const uses = opened.map(({ path, secret }) => ({
        reference: secret,
        destination: `${tool.name}, as ${jsonPath(path)}`,
      }))
      if (uses.length > 0) await caller.secrets.useAll(uses, caller.approve)
    },
  }
}

/** Many models send `null` or `""` for an optional argument that they mean to leave out. Where that fits, it stays. */
function withoutBlanks(args: Record<string, unknown>, { properties, required }: JsonSchema): Record<string, unknown> {
  const isBlank = (name: string, value: unknown): boolean => {
    const schema = isRecord(properties) && properties[name]
    if (!isRecord(schema) || (Array.isArray(required) && required.includes(name))) return false
    return value === null ? refusesNull(schema) : value === '' && Boolean(schema.minLength)
  }
  return Object.fromEntries(Object.entries(args).filter(([name, value]) => !isBlank(name, value)))
}

function refusesNull({ type, anyOf, nullable }: JsonSchema): boolean {
  if (Array.isArray(anyOf)) return anyOf.every((branch) => isRecord(branch) && refusesNull(branch))
  return typeof type === 'string' && type !== 'null' && !nullable
}
