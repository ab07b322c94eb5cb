import { z } from 'zod'
import type { SecretValue } from '../secrets/envelope.ts'
import { isRecord, replaceNodes } from './json.ts'

/** Stands for a secret in any tool's arguments. The seam puts the envelope in its place. */
export const reference = z.strictObject({ $secret: z.string() })
export type Reference = z.infer<typeof reference>

/** An argument that names a secret. Its position is open, so binding leaves an envelope there for the tool to use. */
export const secretReference = z.union([z.string(), reference])

/** What a `secretReference` argument is by the time the tool runs: a handle, a vault name or an envelope. */
export function nameOrEnvelope(argument: z.infer<typeof secretReference>): string | SecretValue {
  return argument as string | SecretValue
}

function isReference(value: unknown): value is Reference {
  return isRecord(value) && typeof value.$secret === 'string' && Object.keys(value).length === 1
}

/** Copies `value` with each reference replaced by what `resolve` gives for its name. */
export function resolveReferences(value: unknown, resolve: (name: string) => unknown): unknown {
  return replaceNodes(value, (node) => (isReference(node) ? resolve(node.$secret) : undefined))
}

export function referencedNames(value: unknown): string[] {
  const names = new Set<string>()
  resolveReferences(value, (name) => names.add(name))
  return [...names]
}
