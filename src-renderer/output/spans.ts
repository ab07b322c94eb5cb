import Anser from 'anser'
import type { CSSProperties } from 'react'
import type { Row } from '../../src-preload/contract/outputs.ts'
import type { Mark } from '../../src-preload/contract/text.ts'

/** A run of text in one style. */
export interface Span {
  /** Where it starts in the row. */
  at: number
  text: string
  marks: Mark[]
  className?: string
  style?: CSSProperties
}

/** The standard lets a colour part its numbers with colons, which Anser does not read. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLON_CODE = /\x1b\[[\d;]*:[\d;:]*m/g

export function spansOf({ text, marks }: Row): Span[] {
  if (!text.includes('\x1b')) return [{ at: 0, text, marks }]
  const coded = text.replace(COLON_CODE, (code) => code.replace(/\b4:[1-9]/, '4').replace(/:+/g, ';'))
  let end = 0
  return Anser.ansiToJson(coded, { json: true, remove_empty: true }).map(({ content, fg, bg, decorations }) => {
    const at = end
    end += content.length
    return {
      at,
      text: content,
      marks: marks.filter((mark) => mark.at >= at && mark.at < end).map((mark) => ({ ...mark, at: mark.at - at })),
      className: [fg && 'fg', bg && 'bg', ...(decorations ?? [])]
        .flatMap((name) => (name ? `ansi-${name}` : []))
        .join(' '),
      style: { ...(fg && { '--fg': `rgb(${fg})` }), ...(bg && { '--fill': `rgb(${bg})` }) } as CSSProperties,
    }
  })
}
