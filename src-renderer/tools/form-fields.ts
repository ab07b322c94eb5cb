// From a tool's JSON Schema to the fields of its form, and from what was typed in them to its arguments.

interface Schema {
  type?: string | string[]
  description?: string
  default?: unknown
  enum?: unknown[]
  minLength?: number
  format?: string
  items?: Schema
  anyOf?: Schema[]
  oneOf?: Schema[]
  properties?: Record<string, Schema>
  additionalProperties?: unknown
  required?: string[]
}

export interface FormField {
  name: string
  /** `rest` is one JSON object with every argument, for a schema that names none. */
  kind: 'text' | 'number' | 'switch' | 'choice' | 'lines' | 'json' | 'rest'
  required: boolean
  /** Out of sight until asked for. */
  folded?: boolean
  schema: Schema
}

/** More optional fields than this bury the required ones. */
const MAX_OPTIONAL_SHOWN = 5

export function fieldsOf(toolSchema: unknown): FormField[] {
  const { properties, required = [], additionalProperties } = toolSchema as Schema
  if (!properties && additionalProperties !== false) {
    return [{ name: 'arguments', kind: 'rest', required: false, schema: { description: 'A JSON object.' } }]
  }
  const crowded = required.length > 0 && Object.keys(properties ?? {}).length - required.length > MAX_OPTIONAL_SHOWN
  const fields = Object.entries(properties ?? {}).map(([name, given]) => {
    const schema = withoutNull(given ?? {})
    const needed = required.includes(name)
    return { name, kind: kindOf(schema), required: needed, folded: crowded && !needed, schema }
  })
  return fields.sort((a, b) => Number(b.required) - Number(a.required))
}

/** What a field holds before it is touched. A switch holds `true` or `false`, and a choice the index of its option. */
export function initialText({ kind, schema }: FormField): string {
  return kind === 'switch' ? String(schema.default === true) : ''
}

/** The arguments that one field gives, which is none if it was left alone. It throws what the person should mend. */
export function argumentsOf(field: FormField, text: string): Record<string, unknown> {
  const { name, kind, required, schema } = field
  const untouched = (kind === 'text' ? text : text.trim()) === initialText(field)
  if (untouched && !required) return {}
  const mayBeEmpty = kind === 'switch' || (kind === 'text' && !schema.minLength && !schema.format)
  if (untouched && !mayBeEmpty) throw new Error('This is required.')
  const value = READERS[kind](text, schema)
  return kind === 'rest' ? (value as Record<string, unknown>) : { [name]: value }
}

/** A value as a person would type it. */
export function shown(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value)
}

const READERS: Record<FormField['kind'], (text: string, schema: Schema) => unknown> = {
  text: readText,
  number: (text) => (Number.isFinite(Number(text)) ? Number(text) : refuse('This must be a number.')),
  switch: (text) => text === 'true',
  choice: (text, schema) => schema.enum?.[Number(text)],
  lines: (text) => text.split('\n').flatMap((line) => line.trim() || []),
  json: readJson,
  rest: (text) => (text.trim().startsWith('{') ? readJson(text) : refuse('This must be a JSON object.')),
}

/** Text stays text, unless it is a reference to a secret or a list of parts with one. */
function readText(text: string): unknown {
  try {
    const json = JSON.parse(text)
    return [json].flat().some((part) => typeof part?.$secret === 'string') ? json : text
  } catch {
    return text
  }
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return refuse('This is not valid JSON. Text goes in double quotes.')
  }
}

function refuse(message: string): never {
  throw new Error(message)
}

function kindOf(schema: Schema): FormField['kind'] {
  if (Array.isArray(schema.enum)) return 'choice'
  const types = [schema, ...(schema.anyOf ?? schema.oneOf ?? [])].flatMap((branch) => branch?.type ?? [])
  const only = (...allowed: string[]) => types.length > 0 && types.every((type) => [...allowed, 'null'].includes(type))
  if (types.includes('string')) return 'text'
  if (only('number', 'integer')) return 'number'
  if (only('boolean')) return 'switch'
  return only('array') && schema.items?.type === 'string' ? 'lines' : 'json'
}

/** Python servers write an optional argument as a union with null. */
function withoutNull(schema: Schema): Schema {
  const [only, ...others] = schema.anyOf?.filter((branch) => branch?.type !== 'null') ?? []
  return only && others.length === 0 ? { ...schema, anyOf: undefined, ...only } : schema
}
