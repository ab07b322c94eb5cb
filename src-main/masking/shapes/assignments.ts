// A credential's name, and then a value: in an environment dump, a header, a field, a query or a flag.
import type { Anchor } from '../anchors.ts'
import { type ByteClass, byteClass } from '../byte-class.ts'
import { NAME_ANCHORS } from '../names.ts'
import type { Scan } from '../scan.ts'
import { maskVariable } from './environment.ts'
import { type FieldName, fieldName } from './field-names.ts'
import { maskField, maskNeighbour, SHORTEST_FIELD } from './fields.ts'
import { maskAuthorization, maskCookies } from './headers.ts'
import { PADDED } from './vendors.ts'

/** Whether a value is known, or known to be no secret. */
export type IsSettled = (value: string) => boolean

export interface Assignment {
  name: FieldName
  nameStart: number
  /** Where the value starts, after its opening quote. */
  start: number
  quote: '' | '"' | "'"
}

const NAME = byteClass(/[\w.-]/)
const LONGEST_NAME = 128
const BLANK = byteClass(/[ \t]/)
const LONGEST_BLANK = 64
const QUOTE = byteClass(/["']/)
const BACKSLASH = byteClass(/\\/)
const AFTER_NAME = byteClass(/[\\"'\]]/)
const SEPARATOR = byteClass(/[=:>]/)
/** What parts the cells of a table, or the arguments of a call. */
const GAP = byteClass(/[ \t,|]/)
const MAY_FOLLOW_NAME = byteClass(/[\\"'\] \t,|=:>]/)
const LIST = byteClass(/\[/)
const ENDS_HEADER_NAME = byteClass(/[en]/i)
const VALUE = byteClass(/[^\0- ]/)
const IN_QUOTES = byteClass(/[^\0\r\n"']/)

const EQUALS = 0x3d
const COLON = 0x3a
const DASH = 0x2d

export function assignmentAnchors(isSettled: IsSettled): Anchor[] {
  const found = (scan: Scan, at: number): void => findAssignment(scan, at, isSettled)
  return NAME_ANCHORS.map((text) => ({ text, anyCase: true, found }))
}

function findAssignment(scan: Scan, at: number, isSettled: IsSettled): void {
  const nameEnd = scan.skip(at, NAME, LONGEST_NAME)
  const labelEnd = endOfValueField(scan, at, nameEnd)
  // Nearly every name in prose and source code ends here.
  if (!scan.is(labelEnd, MAY_FOLLOW_NAME) && !scan.awaits(labelEnd)) return
  const separator = scan.skip(scan.skip(labelEnd, AFTER_NAME, 4), GAP, LONGEST_BLANK)
  const separatorEnd = scan.skip(separator, SEPARATOR, 2)
  const blankEnd = scan.skip(separatorEnd, BLANK, LONGEST_BLANK)
  const opening = scan.byte(separator) === COLON ? scan.skip(blankEnd, LIST, 1) : blankEnd
  const quoteAt = scan.skip(opening, BACKSLASH, 3)
  const start = scan.is(quoteAt, QUOTE) ? quoteAt + 1 : opening
  if (scan.awaits(Math.max(start, quoteAt))) {
    scan.hold(start, at)
    return
  }
  if (!scan.is(start, VALUE)) return

  const isTight = scan.byte(nameEnd) === EQUALS && opening === nameEnd + 1
  const isQuoted = start > opening
  // Spares `key: string` the cost of reading the name. Only a header's value may be this short.
  const isLong = mayBeLong(scan, start, VALUE) || (isQuoted && mayBeLong(scan, start, IN_QUOTES))
  if (!isLong && !isTight && !scan.is(nameEnd - 1, ENDS_HEADER_NAME)) return

  const nameStart = scan.skipBack(at, NAME, LONGEST_NAME)
  const isFlag = scan.byte(nameStart) === DASH && scan.byte(nameStart + 1) === DASH
  const isNeighbour = separatorEnd === separator && !isFlag
  if (isNeighbour && !isQuoted && !mayBeLong(scan, start, PADDED.members)) return
  const name = fieldName(scan, nameStart, nameEnd)
  if (!name) return

  const quote = isQuoted ? (scan.text(quoteAt, start) as Assignment['quote']) : ''
  const assignment: Assignment = { name, nameStart, start, quote }
  if (name.header && (isQuoted || !isNeighbour)) maskHeader(scan, assignment)
  if (isTight) maskVariable(scan, assignment, isSettled)
  if (isNeighbour) maskNeighbour(scan, assignment)
  else maskField(scan, assignment)
}

function mayBeLong(scan: Scan, start: number, members: ByteClass): boolean {
  const end = scan.skip(start, members, SHORTEST_FIELD)
  return end === start + SHORTEST_FIELD || end >= scan.end
}

function maskHeader(scan: Scan, assignment: Assignment): void {
  if (assignment.name.header === 'authorization') maskAuthorization(scan, assignment)
  else maskCookies(scan, assignment)
}

const ENDS_FIELD = byteClass(/[,\r\n]/)
const BETWEEN_FIELDS = byteClass(/[,"' \t\r\n]/)
const VALUE_FIELD = /^value$/i

/** Kubernetes, ECS and XML give the name in one field and the value in the next. Returns the end of `value`, or else `nameEnd`. */
function endOfValueField(scan: Scan, at: number, nameEnd: number): number {
  const fieldEnd = scan.skip(nameEnd, QUOTE, 1)
  if (!scan.is(fieldEnd, fieldEnd > nameEnd ? BETWEEN_FIELDS : ENDS_FIELD)) return nameEnd
  const next = scan.skip(fieldEnd, BETWEEN_FIELDS, LONGEST_BLANK)
  const end = scan.skip(next, NAME, 'value'.length + 1)
  if (scan.awaits(end)) {
    scan.retry(at)
    return nameEnd
  }
  return end - next === 'value'.length && VALUE_FIELD.test(scan.text(next, end)) ? end : nameEnd
}
