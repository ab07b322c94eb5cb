import { type ParseErrorCode, parse, printParseErrorCode, visit } from 'jsonc-parser'
import { checkDepth, checkSize } from './limits.ts'

const AS_PEOPLE_WRITE_IT = { allowTrailingComma: true }

/**
 * Reads JSON that a person wrote, with any comments and trailing commas. `what` starts the error.
 * `JSON.parse` would quote a few characters around a fault: too few to be masked, and perhaps of a secret.
 */
export function parseJson(what: string, text: string): unknown {
  checkSize(what, text)
  let depth = 0
  const enter = () => checkDepth(what, ++depth)
  const leave = () => depth--
  const onError = (code: ParseErrorCode, _offset: number, _length: number, line: number, column: number) => {
    const fault = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&')
    throw new Error(`${what} is not valid JSON: ${fault.toLowerCase()} at line ${line + 1}, column ${column + 1}.`)
  }
  const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError }
  visit(text, visitor, AS_PEOPLE_WRITE_IT)
  return parse(text, [], AS_PEOPLE_WRITE_IT)
}
