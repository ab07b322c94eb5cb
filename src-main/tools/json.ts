import { SecretValue } from '../secrets/envelope.ts'

/** The keys and indexes that lead to a place in a value. */
export type Path = readonly (string | number)[]

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof SecretValue)
}

/** Copies `value`. Where `replace` returns something, that takes the node's place and is not looked into. */
export function replaceNodes(
  value: unknown,
  replace: (node: unknown, path: Path) => unknown,
  path: Path = [],
): unknown {
  const replacement = replace(value, path)
  if (replacement !== undefined) return replacement
  if (Array.isArray(value)) return value.map((item, index) => replaceNodes(item, replace, [...path, index]))
  if (!isRecord(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, replaceNodes(child, replace, [...path, key])]),
  )
}

/** `$.items[0].name` */
export function jsonPath(path: Path): string {
  const steps = path.map((step) => (/^[a-z_$][\w$]*$/i.test(`${step}`) ? `.${step}` : `[${JSON.stringify(step)}]`))
  return `$${steps.join('')}`
}
