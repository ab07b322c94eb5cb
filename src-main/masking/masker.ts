import { type Label, MARKER, type Mark, type Masked, type MaskedText } from '../../src-preload/contract/text.ts'
import { decode, type MaskedBytes, type MaskedChunk } from './masked.ts'

export interface KnownValue {
  value: string
  label: Label
}

export interface MaskOptions {
  /** Called for a value that was found by its shape. Returns the label with `claim` and `handle`. */
  hold?: (value: string, label: Label) => Label
}

export interface MaskStream {
  /** Keeps no reference to `chunk`, but the result may share its memory. */
  write(chunk: Uint8Array): MaskedChunk
  end(complete: boolean): MaskedChunk
}

const TOKEN = /ghp_\w{36}|sk_live_\w{24,}/g

export class Masker {
  readonly #known = new Map<string, Label>()

  add({ value, label }: KnownValue): void {
    if (value) this.#known.set(value, label)
  }

  remove(value: string): void {
    this.#known.delete(value)
  }

  stream(options: MaskOptions = {}): MaskStream {
    let held = ''
    const release = (keep: number): MaskedChunk => {
      const text = held.slice(0, held.length - keep)
      held = held.slice(text.length)
      return this.#mask(text, options)
    }
    return {
      write: (chunk) => {
        held += Buffer.from(chunk).toString('latin1')
        return release(this.#openTail(held))
      },
      end: (complete) => {
        const tail = complete ? 0 : this.#openTail(held)
        if (tail) held = held.slice(0, -tail) + MARKER
        return release(0)
      },
    }
  }

  text(text: string, options: MaskOptions = {}): MaskedText {
    return decode(this.#mask(asBytes(text), options))
  }

  string(text: string, options?: MaskOptions): Masked {
    return this.text(text, options).text
  }

  #openTail(text: string): number {
    let longest = 0
    for (const value of this.#known.keys()) {
      const bytes = asBytes(value)
      for (let size = bytes.length; size > longest; size--) if (text.endsWith(bytes.slice(0, size))) longest = size
    }
    return longest
  }

  #mask(text: string, { hold }: MaskOptions): MaskedChunk {
    const spans: { start: number; end: number; label: Label }[] = []
    for (const [value, label] of this.#known) {
      const bytes = asBytes(value)
      for (let at = text.indexOf(bytes); at >= 0; at = text.indexOf(bytes, at + 1)) {
        spans.push({ start: at, end: at + bytes.length, label })
      }
    }
    for (const { 0: value, index } of text.matchAll(TOKEN)) {
      if (this.#known.has(value)) continue
      const label = { name: 'API token', source: 'its shape', claim: null }
      spans.push({ start: index, end: index + value.length, label: hold?.(value, label) ?? label })
    }
    const marks: Mark[] = []
    let output = ''
    let done = 0
    for (const { start, end, label } of spans.sort((a, b) => a.start - b.start)) {
      if (start > done || !marks.length) {
        output += text.slice(done, start)
        marks.push({ ...label, at: output.length })
        output += MARKER
      }
      done = Math.max(done, end)
    }
    return { bytes: Buffer.from(output + text.slice(done), 'latin1') as MaskedBytes, marks }
  }
}

function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1')
}
