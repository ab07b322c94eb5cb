import type { ErrorObject, ValidateFunction } from 'ajv'
import { PLACEHOLDER } from '../../src-preload/contract/text.ts'
import { SecretValue } from '../secrets/envelope.ts'
import { fieldOf, findSecrets, fromPointer, unwrap } from '../secrets/walk.ts'
import { jsonPath } from './json.ts'
import type { JsonSchema } from './tool.ts'

/** Says where and how a value breaks the schema, quoting none of it, or nothing if it fits. It checks what envelopes hold. */
export type Validator = (value: unknown) => string | undefined

const validators = new WeakMap<JsonSchema, Promise<Validator>>()

/** Rejects if the schema is broken. */
export function validatorFor(schema: JsonSchema): Promise<Validator> {
  const validator =
    validators.get(schema) ??
    compile(schema).then((validate): Validator => {
      return (value) => (validate(unwrap(value)) ? undefined : describe(validate.errors ?? [], value))
    })
  validators.set(schema, validator)
  return validator
}

async function compile(schema: JsonSchema): Promise<ValidateFunction> {
  const [{ Ajv }, { Ajv2020 }, { fullFormats }] = await Promise.all([
    import('ajv'),
    import('ajv/dist/2020.js'),
    import('ajv-formats/dist/formats.js'),
  ])
  const Dialect = /draft-0\d/.test(`${schema.$schema}`) ? Ajv : Ajv2020
  // Compiling the meta-schema would take longer than most calls, and compiling still finds a misused keyword.
  const options = { strict: false, meta: false, validateSchema: false, ownProperties: true, logger: false } as const
  // `$async` would turn the verdict into a promise, which is always truthy.
  return new Dialect({ ...options, formats: fullFormats }).compile({ ...schema, $async: false })
}

/** A union reports each of its branches. The one that got deepest is the one that the caller meant. */
function describe(errors: ErrorObject[], value: unknown): string {
  const deepest = errors.map((error) => error.instancePath).reduce((a, b) => (b.length > a.length ? b : a))
  const here = errors.filter((error) => error.instancePath === deepest)
  const causes = here.length > 1 ? here.filter(({ keyword }) => keyword !== 'anyOf' && keyword !== 'oneOf') : here

  const path: (string | number)[] = []
  let node = value
  for (const key of fromPointer(deepest)) {
    if (node instanceof SecretValue) break
    path.push(Array.isArray(node) ? Number(key) : key)
    node = fieldOf(node, key)
  }
  const rules = (rule: typeof ruleOf) => [...new Set(causes.map(rule))].join(' or ')
  // Ajv's own messages name no key, and the keys inside an envelope are part of its value.
  if (node instanceof SecretValue) return `${jsonPath(path)}: ${PLACEHOLDER} ${rules(({ message }) => message)}`
  return `${jsonPath(path)}${findSecrets(node).length > 0 ? `, which holds ${PLACEHOLDER},` : ''} ${rules(ruleOf)}`
}

function ruleOf({ keyword, message, params }: ErrorObject): string | undefined {
  if (keyword === 'additionalProperties') return `must not have the property '${params.additionalProperty}'`
  if (keyword === 'enum') return `must be one of ${JSON.stringify(params.allowedValues)}`
  if (keyword === 'const') return `must be ${JSON.stringify(params.allowedValue)}`
  return message
}
