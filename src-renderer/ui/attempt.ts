import { toast } from './toast.tsx'

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Waits for something that the person asked for. A failure is shown as a toast and gives `undefined`. */
export async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work
  } catch (error) {
    toast(messageOf(error), 'error')
    return undefined
  }
}
