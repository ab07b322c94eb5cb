import type { Masked } from './text.ts'

export const CALL_CHANNEL = 'sotto:call'
export const EVENT_CHANNEL = 'sotto:event'

/** Errors travel as values, because Electron rewords and logs the ones that a handler throws. */
export type Reply = { ok: true; value: unknown } | { ok: false; error: Masked }

/** What the preload script puts at `window.sotto`. */
export interface Bridge {
  call(name: string, args: unknown): Promise<Reply>
  listen(listener: (name: string, payload: unknown) => void): void
}
