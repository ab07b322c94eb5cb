import { inspect } from 'node:util'
import { MARKER } from '../../src-preload/contract/text.ts'
import type { Masker } from '../masking/masker.ts'
import { isCredentialName } from '../masking/names.ts'

/** A library's error can carry its whole request and socket. These bounds keep what helps to find a fault. */
const MAX_DEPTH = 6
const MAX_VALUES = 500

/**
 * Writes a log call's message and arguments as text. Each string is masked as it is, before any quoting could disguise
 * a secret in it, and whatever stands under a credential's name is hidden, known or not.
 */
export function formatRecord(masker: Masker, message: string, args: unknown[]): string {
  const seen = new Set<object>()
  let values = 0

  function format(value: unknown, depth: number): string {
    values++
    if (typeof value === 'function') return '[function]'
    if (typeof value === 'string' && depth > 0) return JSON.stringify(masker.string(value))
    if (typeof value !== 'object' || value === null) return masker.string(String(value))
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return `[${value.byteLength} bytes]`
    if (value instanceof URL || value instanceof Date || value instanceof RegExp) return format(String(value), depth)
    if (seen.has(value) || depth > MAX_DEPTH) return '…'
    seen.add(value)
    return formatObject(value, depth + 1)
  }

  function formatObject(value: object, depth: number): string {
    if (value instanceof Error) return formatError(value, depth)
    if (Array.isArray(value) || value instanceof Set) return formatList([...value], depth)
    if (value instanceof Map || value instanceof Headers || value instanceof URLSearchParams) {
      return formatFields([...value], depth)
    }
    // An envelope says for itself what may be shown of it.
    if (inspect.custom in value && value.toString !== Object.prototype.toString) return masker.string(String(value))
    return formatFields(Object.entries(value), depth)
  }

  function formatError(error: Error, depth: number): string {
    const stack = error.stack?.includes(error.message) ? error.stack : `${error}\n${error.stack ?? ''}`
    const fields = Object.entries(error).filter(([name]) => !['name', 'message', 'cause'].includes(name))
    const causes = [error.cause, ...(error instanceof AggregateError ? error.errors : [])]
    return [
      masker.string(stack),
      ...(fields.length > 0 ? [formatFields(fields, depth)] : []),
      ...causes.filter((cause) => cause !== undefined).map((cause) => `caused by ${format(cause, depth)}`),
    ].join('\n')
  }

  function formatFields(fields: [unknown, unknown][], depth: number): string {
    const formatField = ([name, value]: [unknown, unknown]): string =>
      `${format(name, 0)}: ${formatUnder(name, value, depth)}`
    return `{${withinBudget(fields, formatField)}}`
  }

  /** Raw headers are a list in which each value follows its name. */
  function formatList(items: unknown[], depth: number): string {
    return `[${withinBudget(items, (item, index) => formatUnder(items[index - 1], item, depth))}]`
  }

  function formatUnder(name: unknown, value: unknown, depth: number): string {
    const isText = typeof value === 'string' || Array.isArray(value)
    const isName = typeof name === 'string' && /^[\w.-]+$/.test(name)
    return isText && isName && isCredentialName(name) ? MARKER : format(value, depth)
  }

  function withinBudget<Item>(items: Item[], formatItem: (item: Item, index: number) => string): string {
    const shown: string[] = []
    for (const [index, item] of items.entries()) {
      if (values > MAX_VALUES) return [...shown, '…'].join(', ')
      shown.push(formatItem(item, index))
    }
    return shown.join(', ')
  }

  return [message, ...args].map((part) => format(part, 0)).join(' ')
}
