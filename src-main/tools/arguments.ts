import { bind } from './binding.ts'
import { isRecord, jsonPath } from './json.ts'
import { checkSize } from './limits.ts'
import { resolveReferences } from './references.ts'
import type { Caller, Tool } from './tool.ts'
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
  const enveloped = resolveReferences(sent, (name) => caller.secrets.resolve(name))

  // A schema with a broken or endless reference comes from an MCP server, which checks its own arguments.
  const violation = await validatorFor(tool.schema)
    .then((validate) => validate(enveloped))
    .catch(() => undefined)
  if (violation) throw new Error(`Invalid arguments for ${tool.name}: ${violation}.`)

  const { args, opened } = tool.keepsReferences ? { args: sent, opened: [] } : bind(enveloped, tool.schema)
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
