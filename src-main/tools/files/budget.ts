/** What a result's text or list may weigh as JSON. With the fields beside it, it stays within the 24 KiB that a model gets. */
export const BUDGET = 20 * 1024

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value))
}

/** The first of `items` that fit the budget. */
export function withinBudget<T>(items: T[]): T[] {
  let bytes = 0
  const over = items.findIndex((item) => {
    bytes += jsonBytes(item) + 1
    return bytes > BUDGET
  })
  return over < 0 ? items : items.slice(0, Math.max(over, 1))
}
