// A credential's name, and then a value: in an environment dump, a header, a field, a query or a flag.
import type { Anchor } from '../anchors.ts'
import { byteClass } from '../byte-class.ts'
import { NAME_ANCHORS } from '../names.ts'
import type { Scan } from '../scan.ts'
import { maskVariable } from './environment.ts'
import { type FieldName, fieldName } from './field-names.ts'
import { maskField, SHORTEST_FIELD } from './fields.ts'
import { maskAuthorization, maskCookies } from './headers.ts'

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
const MAY_FOLLOW_NAME = byteClass(/[\\"'\] \t=:>]/)
const ENDS_HEADER_NAME = byteClass(/[en]/i)
const VALUE = byteClass(/[^\0- ]/)

const EQUALS = 0x3d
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
  const separator = scan.skip(scan.skip(labelEnd, AFTER_NAME, 4), BLANK, LONGEST_BLANK)
  const separatorEnd = scan.skip(separator, SEPARATOR, 2)
  const opening = scan.skip(separatorEnd, BLANK, LONGEST_BLANK)
  const quoteAt = scan.skip(opening, BACKSLASH, 3)
  const start = scan.is(quoteAt, QUOTE) ? quoteAt + 1 : opening
  if (scan.awaits(Math.max(start, quoteAt))) {
    scan.hold(start, at)
    return
  }
  if (!scan.is(start, VALUE)) return

  const nameStart = scan.skipBack(at, NAME, LONGEST_NAME)
  const isFlag = scan.byte(nameStart) === DASH && scan.byte(nameStart + 1) === DASH
  if (separatorEnd === separator && !isFlag) return
  const isTight = scan.byte(nameEnd) === EQUALS && opening === nameEnd + 1
  // Spares `key: string` the cost of reading the name. Only a header's value may be this short.
  const wordEnd = scan.skip(start, VALUE, SHORTEST_FIELD)
  const isShort = wordEnd < start + SHORTEST_FIELD && wordEnd < scan.end
  if (isShort && !isTight && !scan.is(nameEnd - 1, ENDS_HEADER_NAME)) return
  const name = fieldName(scan, nameStart, nameEnd)
  if (!name) return

  const quote = start === opening ? '' : scan.byte(quoteAt) === 0x22 ? '"' : "'"
  const assignment: Assignment = { name, nameStart, start, quote }
  if (name.header === 'authorization') maskAuthorization(scan, assignment)
  else if (name.header) maskCookies(scan, assignment)
  if (isTight) maskVariable(scan, assignment, isSettled)
  maskField(scan, assignment)
}

const ENDS_FIELD = byteClass(/[,\r\n]/)
const BETWEEN_FIELDS = byteClass(/[,"' \t\r\n]/)
const VALUE_FIELD = /^value$/i

/** Kubernetes and ECS give the name in one field and the value in the next. Returns the end of `value`, or else `nameEnd`. */
function endOfValueField(scan: Scan, at: number, nameEnd: number): number {
  const fieldEnd = scan.skip(nameEnd, QUOTE, 1)
  if (!scan.is(fieldEnd, ENDS_FIELD)) return nameEnd
  const next = scan.skip(fieldEnd, BETWEEN_FIELDS, LONGEST_BLANK)
  const end = scan.skip(next, NAME, 'value'.length + 1)
  if (scan.awaits(end)) scan.retry(at)
  return end - next === 'value'.length && VALUE_FIELD.test(scan.text(next, end)) ? end : nameEnd
}
