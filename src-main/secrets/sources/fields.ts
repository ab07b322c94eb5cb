export interface Field {
  name: string
  value: string
}

/** Credentials sit a few levels down. The limit also ends a cycle of YAML aliases. */
const DEEPEST = 16

/** Every string and number in a parsed document, under the name of the nearest field around it. */
export function fieldsOf(document: unknown, name = '', depth = 0): Field[] {
  if (typeof document === 'string' || typeof document === 'number') return [{ name, value: String(document) }]
  if (typeof document !== 'object' || document === null || depth === DEEPEST) return []
  if (Array.isArray(document)) return document.flatMap((item) => fieldsOf(item, name, depth + 1))
  // Kubernetes lists variables as `{ name, value }`.
  const valueName = 'name' in document && typeof document.name === 'string' ? document.name : 'value'
  return Object.entries(document).flatMap(([key, value]) =>
    fieldsOf(value, key === 'value' ? valueName : key, depth + 1),
  )
}
