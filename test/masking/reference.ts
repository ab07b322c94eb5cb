// The rules for known values, written the plain and slow way: no sieve, no index, no stream. Text is one character a byte.
import { formsOf } from '../../src-main/masking/known/forms.ts'

const ALPHABETS = {
  text: { gap: /[\s\\'"]/, shown: 3, fold: (character) => character },
  hex: { gap: /[\s\\'":,%xu-]/, shown: 6, fold: (character) => character.toLowerCase() },
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLOUR = /\x1b\[[\d;]*m/g

/** Covers gaps, colour, encodings and pieces. It knows nothing of line numbers, borders and the rows of a dump. */
export function referenceMask(values, text) {
  const colours = [...text.matchAll(COLOUR)]
  const inColour = (at) => colours.some(({ 0: code, index }) => at >= index && at < index + code.length)
  const sent = [...text].map((_, at) => at)
  const masked = new Set()
  for (const view of [sent, sent.filter((at) => !inColour(at))]) {
    const seen = view.map((at) => text[at]).join('')
    for (const [start, end] of values.flatMap((value) => matches(value, seen))) {
      for (let at = view[start]; at <= view[end - 1]; at++) masked.add(at)
    }
  }
  const marker = (at) => (masked.has(at - 1) ? '' : '[REDACTED]')
  return sent.map((at) => (masked.has(at) ? marker(at) : text[at])).join('')
}

export const withoutColour = (text) => text.replace(COLOUR, '')

function matches(value, text) {
  const { literals, runs } = formsOf(value, true)
  const starts = [...text].map((_, at) => at)
  return [
    ...literals.flatMap((each) => starts.filter((at) => text.startsWith(each, at)).map((at) => [at, at + each.length])),
    ...runs.flatMap((form) => runsOf(form, text)),
  ]
}

function runsOf(form, text) {
  const { gap, shown, fold } = ALPHABETS[form.encoding === 'hex' ? 'hex' : 'text']
  const isGap = (at) => gap.test(text[at]) || text[at] < ' '
  const places = [...text].map((_, at) => at).filter((at) => !isGap(at))
  const characters = places.map((at) => fold(text[at]))
  const { skeleton } = form
  const found = []
  for (let first = 0; first < places.length; first++) {
    for (let from = 0; from < skeleton.length; from++) {
      if (characters[first] !== skeleton[from] || (from > 0 && characters[first - 1] === skeleton[from - 1])) continue
      let to = from
      while (to < skeleton.length && characters[first + to - from] === skeleton[to]) to++
      const stretch = form.stretches.find((each) => Math.min(to, each.to) - Math.max(from, each.from) >= form.fragment)
      if (!stretch && to - from < skeleton.length) continue

      const place = (character) => places[first + character - from]
      const startsWord =
        !/[A-Za-z\d]/.test(text[place(from) - 1] ?? '') || /\\.$|%..$/s.test(text.slice(0, place(from)))
      const isHeld = from === 0 && place(shown) === place(0) + shown && (form.encoding === 'text' || startsWord)
      const start = isHeld ? place(0) : place((from === 0 ? 0 : Math.max(from, stretch.from)) + shown)
      const end = place(to - 1) + 1
      const endsBase64 = form.encoding === 'base64' && to === skeleton.length
      const tail = endsBase64 ? /^[\w+/-]{0,4}(?![\w+/-])={0,2}/.exec(text.slice(end))?.[0] : ''
      found.push([start, end + (tail?.length ?? 0)])
    }
  }
  return found
}
