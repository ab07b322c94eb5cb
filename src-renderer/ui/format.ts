const LOCALE = 'en'
const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB']
const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR

/** `512 B`, `1.5 MiB`, `120 MiB`. */
export function bytes(size: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, size)) / 10))
  const value = size / 1024 ** power
  return `${Number(value.toFixed(value < 100 ? 1 : 0))} ${BYTE_UNITS[power]}`
}

/** `12,000`, or with a noun `1 line` and `12,000 lines`. */
export function count(amount: number, noun?: string, plural = `${noun}s`): string {
  const number = amount.toLocaleString(LOCALE)
  return noun ? `${number} ${amount === 1 ? noun : plural}` : number
}

/** `just now`, `5 min ago`, `3 h ago`, `2 days ago`, and after a week the date. */
export function timeAgo(at: number, now = Date.now()): string {
  const age = now - at
  if (age < MINUTE) return 'just now'
  if (age < HOUR) return `${Math.floor(age / MINUTE)} min ago`
  if (age < DAY) return `${Math.floor(age / HOUR)} h ago`
  if (age < 7 * DAY) return `${count(Math.floor(age / DAY), 'day')} ago`
  return new Date(at).toLocaleDateString(undefined, { dateStyle: 'medium' })
}

/** `40 ms`, `2.5 s`, `3 min 5 s`, `1 h 20 min`. */
export function duration(ms: number): string {
  if (ms < 1000) return `${Math.floor(ms)} ms`
  if (ms < MINUTE) return `${Math.floor(ms / 100) / 10} s`
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)} min ${Math.floor((ms % MINUTE) / 1000)} s`
  return `${Math.floor(ms / HOUR)} h ${Math.floor((ms % HOUR) / MINUTE)} min`
}
