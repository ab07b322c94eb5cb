// An envelope in a tool's arguments is opened only where the tool's JSON Schema promises a plain value.

import { unescape as unescapeUri } from 'node:querystring'
import { SecretValue } from '../secrets/envelope.ts'
import { fieldOf, fromPointer } from '../secrets/walk.ts'
import { isRecord, type Path, replaceNodes } from './json.ts'
import type { JsonSchema } from './tool.ts'

const LEAF_TYPES: unknown[] = ['string', 'number', 'integer', 'boolean', 'null']

export interface Binding {
  args: unknown
  /** The envelopes that were opened, and where. */
  opened: { path: Path; secret: SecretValue }[]
}

export function bind(args: unknown, schema: JsonSchema): Binding {
  const opened: Binding['opened'] = []
  const bound = replaceNodes(args, (node, path) => {
    if (!(node instanceof SecretValue) || !isTyped(schema, path)) return undefined
    opened.push({ path, secret: node })
    return node.reveal()
  })
  return { args: bound, opened }
}

/** Whether `root` types the position at `path` with a concrete leaf. */
function isTyped(root: JsonSchema, path: Path): boolean {
  // Each reference is followed once for each depth, so that a schema full of shared parts can't take exponential time.
  const verdicts = new Map<string, boolean>()

  function typed(schema: unknown, depth: number, following: string[]): boolean {
    if (!isRecord(schema)) return false
    const step = path[depth]
    const here = (part: unknown) => typed(part, depth, following)
    const everyBranch = (union: unknown) => {
      const branches = listOf(union).filter((branch) => step === undefined || !isLeaf(branch))
      return branches.length > 0 && branches.every(here)
    }
    return (
      (step === undefined ? isLeaf(schema) : childSchemas(schema, step).some((s) => typed(s, depth + 1, following))) ||
      (typeof schema.$ref === 'string' && follow(schema.$ref, depth, following)) ||
      listOf(schema.allOf).some(here) ||
      everyBranch(schema.anyOf) ||
      everyBranch(schema.oneOf)
    )
  }

  function follow(ref: string, depth: number, following: string[]): boolean {
    if (following.includes(ref)) return false
    const key = `${depth} ${ref}`
    const verdict = verdicts.get(key) ?? typed(localTarget(root, ref), depth, [...following, ref])
    verdicts.set(key, verdict)
    return verdict
  }

  return typed(root, 0, ['#'])
}

function isLeaf(schema: unknown): boolean {
  if (!isRecord(schema)) return false
  if (schema.type !== undefined) return [schema.type].flat().every((type) => LEAF_TYPES.includes(type))
  const values = 'const' in schema ? [schema.const] : listOf(schema.enum)
  return values.length > 0 && values.every((value) => value === null || typeof value !== 'object')
}

/** The schemas that `schema` itself gives to one of its items or properties. */
function childSchemas(schema: JsonSchema, step: string | number): unknown[] {
  if (typeof step === 'number') {
    // Before draft 2020-12 a tuple was a list under `items`.
    const [tuple, rest] = Array.isArray(schema.items)
      ? [schema.items, schema.additionalItems]
      : [listOf(schema.prefixItems), schema.items]
    return [tuple[step] ?? rest]
  }
  const patterns = Object.entries(isRecord(schema.patternProperties) ? schema.patternProperties : {})
  const named = [
    fieldOf(schema.properties, step),
    ...patterns.filter(([p]) => new RegExp(p, 'u').test(step)).map(([, s]) => s),
  ]
  return named.some((child) => child !== undefined) ? named : [schema.additionalProperties]
}

function localTarget(root: JsonSchema, ref: string): unknown {
  if (!ref.startsWith('#/')) return undefined
  return fromPointer(unescapeUri(ref.slice(1))).reduce<unknown>(fieldOf, root)
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : []
}
