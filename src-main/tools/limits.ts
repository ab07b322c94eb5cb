import { Buffer } from 'node:buffer'

/** Far above what a person types or a model writes in one go. */
export const MAX_BYTES = 1024 * 1024
/** Keeps every walker that follows this check far from the end of the stack. */
const MAX_DEPTH = 64

/** Refuses a message or arguments past the limits, without reading further than the limit. `what` starts the error. */
export function checkSize(what: string, value: unknown): void {
  let bytes = 0
  const visit = (node: unknown, depth: number): void => {
    bytes += typeof node === 'string' ? Buffer.byteLength(node) : 1
    if (bytes > MAX_BYTES) throw new Error(`${what} is larger than the limit of 1 MiB.`)
    if (typeof node !== 'object' || node === null) return
    checkDepth(what, depth + 1)
    if (!Array.isArray(node)) for (const key of Object.keys(node)) visit(key, depth)
    for (const child of Array.isArray(node) ? node : Object.values(node)) visit(child, depth + 1)
  }
  visit(value, 0)
}

export function checkDepth(what: string, levels: number): void {
  if (levels > MAX_DEPTH) throw new Error(`${what} is nested deeper than the limit of ${MAX_DEPTH} levels.`)
}
