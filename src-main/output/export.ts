import { ESC, withoutColour } from './colour.ts'
import { figure } from './info.ts'
import { endOf, NEWLINE, type Passage } from './passage.ts'

/** Passages as a file or the clipboard gets them: without colour, and with a line that says where bytes are missing. */
export function* plainBytes(passages: Iterable<Passage>): Generator<Buffer> {
  let previous: Passage | undefined
  for (const passage of passages) {
    if (previous && passage.start > endOf(previous)) {
      const lineBreak = previous.bytes.at(-1) === NEWLINE ? '' : '\n'
      yield Buffer.from(`${lineBreak}[… ${figure(passage.start - endOf(previous))} bytes were not kept …]\n`)
    }
    const { bytes } = passage
    yield bytes.includes(ESC) ? Buffer.from(withoutColour(bytes.toString('latin1')), 'latin1') : bytes
    previous = passage
  }
}
