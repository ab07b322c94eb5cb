import { z } from 'zod'
import type { ToolDisplay } from '../../src-preload/contract/entries.ts'
import type { Permission } from '../../src-preload/contract/permissions.ts'
import type { Label } from '../../src-preload/contract/text.ts'
import type { SecretValue } from '../secrets/envelope.ts'
import type { SecretScope } from '../secrets/scope.ts'

export type JsonSchema = Record<string, unknown>

/** Thrown by `approve` when the person says no. */
export class Denied extends Error {}

/** Who makes a call and where. A live turn, a detached run, the command line and the MCP server each provide one. */
export interface Caller {
  /** `agent` and `mcp` are models. Only `agent` and `person` have a window to ask in. */
  by: 'agent' | 'person' | 'detached' | 'cli' | 'mcp'
  /** Outputs and shells belong to this chat; a caller without a chat uses a name of its own. */
  chatId: string
  workspace: string
  signal: AbortSignal
  /** The handles and pending secrets of this turn. */
  secrets: SecretScope
  /** Whether the model behind this caller has been shown `[REDACTED]` or `[secret]`. */
  sawPlaceholder: boolean
  /** Asks once for all of `permissions` that need asking, and throws `Denied` on a no. */
  approve(...permissions: Permission[]): Promise<void>
  /** Takes back the approvals that are still open, once what they were for has ended. */
  withdraw?(): void
  /** A sensitive answer comes back as an envelope. Throws if it is dismissed, times out or there is nobody to ask. */
  ask(question: string, sensitive: boolean): Promise<string | SecretValue>
  show(display: ToolDisplay): void
}

export interface ToolContext extends Caller {
  /** Says what the markers stood for in text that the tool returns already masked, such as a page of output. */
  label(labels: Label[]): void
  /** Whether the result goes to another tool or a program, and so is not cut to a preview. */
  whole: boolean
  /** Runs another tool in this process. Its text is masked, and its envelopes stay envelopes. */
  call(name: string, args: unknown, keep?: KeepSecrets): Promise<unknown>
}

/** Takes the envelopes that a call made. With it, a call that nobody watches may make them. */
export type KeepSecrets = (secrets: SecretValue[], result: unknown) => void

export interface Tool<Args = unknown> {
  name: string
  description: string
  schema: JsonSchema
  /** It changes nothing. */
  readOnly?: boolean
  /** Its arguments keep their `{"$secret": …}` references, because it only passes them on, as a preset does. */
  keepsReferences?: boolean
  /** Whether this call is known to make a secret, which a caller with nobody watching must refuse beforehand. */
  mintsSecret?(args: Args): boolean
  /** Returns plain data that may hold envelopes. The result seam masks it, and any error, so a tool need not. */
  run(args: Args, context: ToolContext): unknown
}

/** A tool whose argument type and JSON Schema both come from one zod schema. */
export function defineTool<Schema extends z.ZodType>(
  definition: Omit<Tool<z.input<Schema>>, 'schema'> & { schema: Schema },
): Tool<z.input<Schema>> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(definition.schema, { io: 'input' })
  return { ...definition, schema }
}
