import { type JSONVisitor, parse, printParseErrorCode, visit } from 'jsonc-parser'
import { checkDepth, checkSize } from './limits.ts'

const AS_PEOPLE_WRITE_IT = { allowTrailingComma: true }

/**
 * Reads JSON that a person wrote, with any comments and trailing commas. `what` starts the error.
 * `JSON.parse` would quote a few characters around a fault: too few to be masked, and perhaps of a secret.
 */
export function parseJson(what: string, text: string): unknown {
  checkSize(what, text)
  visit(text, faultFinder(what, text), AS_PEOPLE_WRITE_IT)
  return parse(text, [], AS_PEOPLE_WRITE_IT)
}

function faultFinder(what: string, text: string): JSONVisitor {
  /** The keys so far of each object or list that is open. */
  const open: Set<string>[] = []
  const enter = () => checkDepth(what, open.push(new Set()))
  const leave = () => void open.pop()
  return {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(key, _offset, _length, line) {
      // The parser would drop the first without a word.
      if (open.at(-1)?.has(key)) throw new Error(`${what} has "${key}" twice, the second time at line ${line + 1}.`)
      open.at(-1)?.add(key)
    },
    onError(code, offset, _length, line, column) {
      const fault = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&')
      const hint = /[“”‘’']/.test(text.charAt(offset)) ? ' JSON needs straight double quotes.' : ''
      const place = `line ${line + 1}, column ${column + 1}`
      throw new Error(`${what} is not valid JSON: ${fault.toLowerCase()} at ${place}.${hint}`)
    },
  }
}
