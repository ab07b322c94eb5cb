import { constants } from 'node:os'

/** Shells report a death by signal as this plus the signal's number. */
export const SIGNAL_BASE = 128

/** The signal behind a shell's status: 137 is `SIGKILL`. */
export function signalOf(status: number | null): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => SIGNAL_BASE + number === status)?.[0]
}
