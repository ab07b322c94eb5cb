// The body of a PEM block is read row by row, so that a key which was cut short doesn't take what follows with it.
import type { Anchor } from '../anchors.ts'
import { byteClass } from '../byte-class.ts'
import type { Scan } from '../scan.ts'
import { looksLikeWords } from '../words.ts'
import { LONGEST_HELD, SAMPLE, shapeLabel } from './detected.ts'

const LABEL = shapeLabel('Private key')

const BEGIN = /^-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/
const END = /^-+END [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/
const ARMOUR = byteClass(/[A-Z\d -]/)
const LONGEST_ARMOUR = 64

/** Lines of the key. There are several in a row when its line breaks have become spaces. */
const KEY_LINES = /[A-Za-z\d+/=][A-Za-z\d+/=\\]{30,}[A-Za-z\d+/=](?: +[A-Za-z\d+/=]{32,})*(?: +[A-Za-z\d+/=]+(?= *$))?/g
const LAST_LINE = /(?<=^|[\s:>|"'-])[A-Za-z\d+/=]{4,32}(?=["',;+\s\\r]*$)/

/** Room for a diff's, a log's or grep's prefix before a line of the key. */
const LONGEST_MARGIN = 200

/** Blank rows and headers may come between the armour and the key. */
const HEADER = /^\W*(?:\\r)?$|\b(?:Proc-Type|DEK-Info|Version|Comment): /
const MOST_HEADERS = 8

interface Row {
  start: number
  end: number
  /** Where the next row starts. There is none after armour, or at the end of the text. */
  next?: number
}

const PLAIN = byteClass(/[^\0\n\\-]/)
const DASH = byteClass(/-/)
const ROW_END = /^(?:\n|\\n|-----)/

/** The row from `start` to a line break, real or escaped, or to armour. Gives nothing until all of it has come. */
function rowAt(scan: Scan, start: number): Row | undefined {
  const limit = start + LONGEST_HELD
  for (let end = start; ; end++) {
    end = scan.skip(end, PLAIN, limit - end)
    if (end >= limit) return { start, end, next: end }
    const stop = ROW_END.exec(scan.text(end, end + 5))?.[0]
    if (stop === '-----')
      return scan.awaits(scan.skip(end, ARMOUR, LONGEST_ARMOUR)) && !armourAt(scan, end, END)
        ? undefined
        : { start, end }
    if (stop) return { start, end, next: end + stop.length }
    if (scan.awaits(scan.skip(end, DASH, 4))) return undefined
    if (end >= scan.end) return { start, end }
  }
}

function armourAt(scan: Scan, at: number, armour: RegExp): string | undefined {
  return armour.exec(scan.text(at, at + LONGEST_ARMOUR))?.[0]
}

function keyLinesIn(scan: Scan, row: Row): { start: number; end: number } | undefined {
  for (const { 0: lines, index } of scan.text(row.start, row.end).matchAll(KEY_LINES)) {
    if (index > LONGEST_MARGIN) break
    const sample = lines.slice(0, SAMPLE)
    if (looksLikeWords(sample) || /^(?:[\da-f]+|[xX]+)$/.test(sample)) continue
    return { start: row.start + index, end: row.start + index + lines.replace(/\\r$/, '').length }
  }
  return undefined
}

function findKey(scan: Scan, begin: number): void {
  const armour = armourAt(scan, begin, BEGIN)
  if (!armour) {
    if (scan.awaits(scan.skip(begin, ARMOUR, LONGEST_ARMOUR))) scan.retry(begin)
    return
  }
  let at: number | undefined = begin + armour.length
  for (let rows = 0; at !== undefined && rows <= MOST_HEADERS; rows++) {
    const row = rowAt(scan, at)
    if (!row) {
      scan.hold(at, begin)
      return
    }
    const lines = keyLinesIn(scan, row)
    // On the armour's own row, other words before it make this source code.
    if (lines && (rows > 0 || HEADER.test(scan.text(at, lines.start)))) maskKey(scan, lines.start, lines.end, begin)
    if (lines || !HEADER.test(scan.text(at, row.end))) return
    at = row.next
  }
}

/** Masks a key from `start`, which has been read as far as `at`. `begin` is its armour, unless that is long gone. */
function maskKey(scan: Scan, start: number, at: number, begin?: number): void {
  const { end, closedAt, awaiting } = readOn(scan, at)
  const canHold = begin !== undefined && end - start <= LONGEST_HELD
  if (awaiting && canHold) scan.hold(start, begin)
  else scan.spans.push({ start, end, label: LABEL, value: canHold ? claimed(scan, begin, closedAt ?? end) : undefined })
  if (awaiting && !canHold) {
    scan.hold(end)
    scan.carried.set(goOn, end)
  }
}

function goOn(scan: Scan, at: number): void {
  maskKey(scan, at - 1, at)
}

/** Follows the key from the end of one of its lines to the end of its last, and to the end of its armour if it has any. */
function readOn(scan: Scan, from: number): { end: number; closedAt?: number; awaiting?: boolean } {
  for (let end = from; ; ) {
    const rest = rowAt(scan, end)
    if (rest && rest.next === undefined) return { end, closedAt: closing(scan, rest) }
    const row = rest?.next === undefined ? undefined : rowAt(scan, rest.next)
    if (!row) return { end, awaiting: true }
    const lines = keyLinesIn(scan, row)
    if (!lines) return readLastLine(scan, end, row)
    end = lines.end
  }
}

function readLastLine(scan: Scan, end: number, row: Row): ReturnType<typeof readOn> {
  const match = LAST_LINE.exec(scan.text(row.start, Math.min(row.end, row.start + LONGEST_MARGIN)))
  if (!match) return { end, closedAt: closing(scan, row) }
  const [line] = match
  const isWhole = line.length % 4 === 0
  const isRandom = line.length >= 8 && !looksLikeWords(line)
  if (!isWhole && !isRandom) return { end, closedAt: closing(scan, row) }
  const after = row.next === undefined ? row : rowAt(scan, row.next)
  if (!after) return { end, awaiting: true }
  const closedAt = closing(scan, after)
  return { end: closedAt || isRandom ? row.start + match.index + line.length : end, closedAt }
}

function closing(scan: Scan, row: Row): number | undefined {
  const armour = armourAt(scan, row.end, END)
  return armour === undefined ? undefined : row.end + armour.length
}

/** The block as a file would hold it. */
function claimed(scan: Scan, from: number, to: number): string {
  return scan
    .text(from, to)
    .replace(/(?:\\+r)?\\+n/g, '\n')
    .replaceAll('\\/', '/')
}

export const privateKeyAnchor: Anchor = { text: 'BEGIN ', found: (scan, at) => findKey(scan, at - '-----'.length) }
