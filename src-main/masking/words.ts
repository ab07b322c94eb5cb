/** For each letter, those that commonly follow it in English and in identifiers: a third of all pairs, 9 in 10 of those used. */
const FOLLOWERS = `
  a:bcdgiklmnprstuvwy b:aeilorsu c:acehiklorstu d:adeilorsu e:abcdefgilmnprstvwxy f:aefiloru g:aehilnorsu h:aeiotu
  i:abcdefglmnoprstvz j:eos k:aeis l:adeilostuy m:abeimopsuy n:acdefgiknostuv o:bcdfgiklmnoprstuvw p:aehiloprstu q:u
  r:acdegikmnoprstuvy s:acehikopstuwy t:acehilorstuy u:abceilmnprst v:aei w:aehio x:pt y:op z:e
`

const COMMON_PAIRS = new Set(
  FOLLOWERS.trim()
    .split(/\s+/)
    .flatMap((entry) => [...entry.slice(2)].map((next) => pairOf(entry.charCodeAt(0), next.charCodeAt(0)))),
)

/** Words score about 0.9, random letters of one case 0.35, and random letters and digits 0.2. */
const WORDS_SCORE = 0.65

type Kind = 'lower' | 'upper' | 'digit' | 'other'

/**
 * Tells `correct-horse-battery` and `getAccessToken` from `x7Kp2mQz`, by the share of neighbouring characters
 * that are common pairs of letters. Nothing is masked on this alone: it only spares what a name or a prefix points to.
 */
export function looksLikeWords(text: string): boolean {
  let pairs = 0
  let common = 0
  let before: Kind = 'other'
  for (let at = 0; at < text.length; at++) {
    const kind = kindOf(text.charCodeAt(at))
    if (before !== 'other' && kind !== 'other') {
      const letters = before !== 'digit' && kind !== 'digit'
      // The start of a word in camel case and the inside of a number are weaker signs than an odd pair of letters.
      if ((before === 'lower' && kind === 'upper') || (before === 'digit' && kind === 'digit')) pairs += 0.5
      else {
        pairs++
        if (letters && COMMON_PAIRS.has(pairOf(text.charCodeAt(at - 1), text.charCodeAt(at)))) common++
      }
    }
    before = kind
  }
  return pairs > 0 && common >= WORDS_SCORE * pairs
}

/** Random letters and digits change from a small letter to a capital, or to or from a digit, at 4 in 10 places. */
const SCRAMBLED_SHARE = 0.15

/** A stricter test than not being words, which prose in any language and nearly all source code fail. */
export function looksScrambled(text: string): boolean {
  const changes = text.match(/[a-z](?=[A-Z])|[A-Za-z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0
  // The number in `Ed25519PublicKey` makes it no less of a word.
  return changes >= SCRAMBLED_SHARE * text.length && !looksLikeWords(text.replace(/\d{3,}/g, '_'))
}

function pairOf(first: number, second: number): number {
  return ((first & 0x1f) << 5) | (second & 0x1f)
}

function kindOf(code: number): Kind {
  if (code >= 0x61 && code <= 0x7a) return 'lower'
  if (code >= 0x41 && code <= 0x5a) return 'upper'
  return code >= 0x30 && code <= 0x39 ? 'digit' : 'other'
}

/** `true`, `0`, `off` and the like, which are never secrets. */
export function isSwitch(value: string): boolean {
  return /^(?:-?\d|true|false|t|f|yes|no|y|n|on|off|none|null|nil|undefined|(?:en|dis)abled?|auto|always|never|default|required|optional)$/i.test(
    value,
  )
}
