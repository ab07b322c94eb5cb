declare const masked: unique symbol

/** Text that has passed the masker. Only `src-main/masking` may make one; the linter refuses a cast elsewhere. */
export type Masked = string & { readonly [masked]: true }

export type MaskedJson = null | boolean | number | Masked | MaskedJson[] | { [key: string]: MaskedJson }

/** Stands for a secret found inside text. */
export const MARKER = '[REDACTED]'

/** Stands for an enveloped value. */
export const PLACEHOLDER = '[secret]'

/** What a marker stood for. It never holds any of the value. */
export interface Label {
  /** `GITHUB_TOKEN` for a known value, `Stripe secret key` for one found by its shape. */
  name: string
  /** Where it is known from: `the environment`, `.env.local`, `the vault`; `its shape` for a detected value. */
  source: string
  /** For a detected value: the id of the pending secret that holds it, or `null` if it was not held. */
  claim?: string | null
  /** Lets tools use a held value until the turn ends. */
  handle?: string
}

/** A label and the index of its marker in the text beside it. */
export interface Mark extends Label {
  at: number
}

export interface MaskedText {
  text: Masked
  marks: Mark[]
}
