import { jsonBytes, TEXT_BUDGET } from '../../output/model-text.ts'

/** The first of `items` that fit in what a model gets. */
export function withinBudget<T>(items: T[]): T[] {
  let bytes = 0
  const over = items.findIndex((item) => {
    bytes += jsonBytes(item) + 1
    return bytes > TEXT_BUDGET
  })
  return over < 0 ? items : items.slice(0, Math.max(over, 1))
}
