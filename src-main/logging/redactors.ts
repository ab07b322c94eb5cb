import type { Masker } from '../masking/masker.ts'
import { maskUrlsInText } from './urls.ts'

export type Redactor = (text: string) => string

export const SUPPRESSED = '[log redactor error: record suppressed]'

const REQUEST_URL = /\b(?:https?|wss?):\/\/\S+/gi

/** Removes from log records what the masker can't know, such as a token that an API carries in its paths. */
export class Redactors {
  readonly #masker: Masker
  readonly #redactors = new Map<string, { markers: string[]; redact: Redactor }>()
  readonly #transports = new Map<string, Redactor>()
  #anyMarker = /$^/

  constructor(masker: Masker) {
    this.#masker = masker
    // Libraries quote request URLs in their errors, so these are found in records rather than left to each caller.
    this.register('urls', ['://'], (record) => maskUrlsInText(record.replace(REQUEST_URL, this.#redactRequest)))
  }

  /** `redact` gets every record that holds one of `markers`. It replaces a redactor of the same name. */
  register(name: string, markers: string[], redact: Redactor): void {
    if (markers.length === 0) throw new Error(`The log redactor "${name}" has no marker, so it would never run.`)
    this.#redactors.set(name, { markers, redact })
    const all = [...this.#redactors.values()].flatMap((redactor) => redactor.markers)
    this.#anyMarker = new RegExp(all.map(RegExp.escape).join('|'))
  }

  /** `redact` gets every request URL that is logged. It replaces a transport redactor of the same name. */
  registerTransport(name: string, redact: Redactor): void {
    this.#transports.set(name, redact)
  }

  /** Redacts a masked record. One without a marker costs one scan. */
  record(masked: string): string {
    if (!this.#anyMarker.test(masked)) return masked
    return failingClosed(() => {
      let record = masked
      for (const { markers, redact } of this.#redactors.values()) {
        if (markers.some((marker) => masked.includes(marker))) record = redact(record)
      }
      return record
    })
  }

  /** An outbound request's URL as it may be recorded. */
  url(url: string): string {
    return failingClosed(() => maskUrlsInText(this.#redactRequest(this.#masker.string(url))))
  }

  readonly #redactRequest = (url: string): string =>
    this.#transports.values().reduce((redacted, redact) => redact(redacted), url)
}

/** The failure is dropped along with the text, because its message may quote what was to be removed. */
export function failingClosed(redact: () => string): string {
  try {
    return redact()
  } catch {
    return SUPPRESSED
  }
}
