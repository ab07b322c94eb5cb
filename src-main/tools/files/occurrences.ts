/** Short enough that looking for it is never slow, and long enough to skip nearly all of a usual file. */
const HEAD_LENGTH = 32

/**
 * Every index at which `needle` stands in `text`, overlaps included, in linear time (Knuth, Morris and Pratt).
 * `indexOf` alone would hold up the app for many seconds on a long needle in a repetitive file.
 */
export function* occurrences(text: string, needle: string): Generator<number> {
  /** For each length of a partial match, the longest shorter one that ends in the same place. */
  const fallback = new Int32Array(needle.length + 1)
  const advance = (matched: number, code: number): number => {
    let length = matched
    while (length > 0 && needle.charCodeAt(length) !== code) length = fallback[length] ?? 0
    return needle.charCodeAt(length) === code ? length + 1 : 0
  }
  for (let at = 1; at < needle.length; at++) fallback[at + 1] = advance(fallback[at] ?? 0, needle.charCodeAt(at))

  const head = needle.slice(0, HEAD_LENGTH)
  for (let at = 0, matched = 0; at < text.length; at++) {
    if (matched === 0) at = text.indexOf(head, at)
    if (at < 0) return
    matched = advance(matched, text.charCodeAt(at))
    if (matched === needle.length) yield at + 1 - matched
  }
}
