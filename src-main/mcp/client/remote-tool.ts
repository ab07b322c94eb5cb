import type { Tool as Definition } from '@modelcontextprotocol/client'
import { findSecrets } from '../../secrets/walk.ts'
import { isRecord } from '../../tools/json.ts'
import type { Tool } from '../../tools/tool.ts'
import { refuseWriteBack } from '../../tools/write-back.ts'
import type { Connection } from './connection.ts'
import { toResult } from './results.ts'

/** Enough to suggest the fields of any result that a person would look through. */
const MAX_FIELD_DEPTH = 4

interface Parts {
  name: string
  definition: Definition
  connection: Connection
  /** Read when the result arrives, so that a field marked while the call waited for approval counts. */
  secretFields(): string[]
}

/** A server's tool as one of Sotto's. */
export function remoteTool({ name, definition, connection, secretFields }: Parts): Tool<Record<string, unknown>> {
  const readOnly = definition.annotations?.readOnlyHint === true
  return {
    name,
    description: definition.description ?? definition.title ?? definition.name,
    schema: definition.inputSchema,
    readOnly,
    mintsSecret: () => secretFields().length > 0,
    async run(args, context) {
      const [wrapped] = findSecrets(args)
      if (wrapped) {
        throw new Error(
          `A secret can't be sent as ${wrapped.path}, because the server's schema gives that place no type.`,
        )
      }
      if (!readOnly) refuseWriteBack('The call', JSON.stringify(args), context)
      await context.approve({ kind: 'tool', name, readOnly })
      // The SDK drops a result that breaks its schema, and this one may hold the only copy of a secret.
      const checked = secretFields().length > 0 ? { ...definition, outputSchema: undefined } : definition
      return toResult(await connection.call(checked, args, context.signal), name, secretFields())
    },
  }
}

/** JSON pointers to the fields that a schema declares. */
export function declaredFields(schema: unknown, depth = 0): string[] {
  if (!isRecord(schema) || !isRecord(schema.properties) || depth === MAX_FIELD_DEPTH) return []
  return Object.entries(schema.properties).flatMap(([key, field]) => {
    const pointer = `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`
    const inner = declaredFields(field, depth + 1)
    return inner.length > 0 ? inner.map((rest) => pointer + rest) : pointer
  })
}
