import { randomBytes } from 'node:crypto'

/** Random, so that a handle from an earlier turn never names another secret; short, so that no rule masks it. */
export function newHandle(): string {
  return `handle-${randomBytes(4).toString('hex')}`
}

export function isHandle(reference: string): boolean {
  return /^handle-[0-9a-f]{8}$/.test(reference)
}
