// ripgrep matches the pattern against masked text, never against the files: a match in the real bytes, even one that is
// then hidden, would tell whether a guess at a part of a secret was right.
import { setImmediate } from 'node:timers/promises'
import type { Label } from '../../../src-preload/contract/text.ts'
import type { Masker } from '../../masking/masker.ts'
import { countNewlines, NEWLINE } from '../../output/passage.ts'
import { bomLength, cut, type Excerpt, lineByLine, render } from './excerpt.ts'
import { characterStart } from './page.ts'
import { ripgrep } from './ripgrep.ts'
import { BLOCK, NoText, TextFile } from './text-file.ts'

/** A longer line is cut to this many bytes around its match. */
const MAX_LINE_BYTES = 400
/** The main process reads and masks for this long, and then lets other work in. */
const SLICE_MS = 4

export interface Search {
  pattern: string
  ignoreCase: boolean
  context: number
  maxMatches: number
}

/** A real path, and what the result calls it. */
export interface Target {
  path: string
  name: string
}

export interface Line {
  path: string
  line: number
  text: string
  /** Present on the lines around a match. */
  context?: true
  labels: Label[]
}

/** The masked text of many files as one stream, and what it takes to trace a line of the stream back to its file. */
class Corpus {
  readonly files: { name: string; firstLine: number }[] = []
  readonly labels = new Map<number, Label[]>()
  readonly #masker: Masker
  #line = 1

  constructor(masker: Masker) {
    this.#masker = masker
  }

  /** What was read in one slice of time is one chunk, since a write for each small file would cost more than its read. */
  async *read(targets: Target[], signal: AbortSignal): AsyncGenerator<Buffer> {
    let texts: Buffer[] = []
    let sliceStart = performance.now()
    for (const target of targets) {
      for (const text of this.#textsOf(target)) {
        texts.push(text)
        if (performance.now() - sliceStart < SLICE_MS) continue
        yield Buffer.concat(texts)
        await setImmediate(null, { signal })
        texts = []
        sliceStart = performance.now()
      }
    }
    yield Buffer.concat(texts)
  }

  *#textsOf({ path, name }: Target): Generator<Buffer> {
    this.files.push({ name, firstLine: this.#line })
    let last = NEWLINE
    try {
      using file = new TextFile(path, name)
      for (let start = 0, more = true; more; start += BLOCK) {
        const block = file.excerpt(start, start + BLOCK, this.#masker)
        const text = this.#masked(start === 0 ? cut(block, bomLength(block.bytes)) : block)
        more = block.bytes.length === BLOCK
        last = text.at(-1) ?? last
        yield text
      }
    } catch (error) {
      // As with ripgrep itself, a file ends where it turns binary or can't be read.
      if (!(error instanceof NoText || (error as NodeJS.ErrnoException).syscall)) throw error
    }
    yield this.#masked({ bytes: Buffer.from(last === NEWLINE ? '' : '\n'), spans: [] })
  }

  #masked(block: Excerpt): Buffer {
    const lines = lineByLine(block)
    let counted = 0
    for (const { start, label } of lines.spans) {
      this.#line += countNewlines(lines.bytes.subarray(counted, start))
      counted = start
      const labels = this.labels.get(this.#line)
      if (labels) labels.push(label)
      else this.labels.set(this.#line, [label])
    }
    this.#line += countNewlines(lines.bytes.subarray(counted))
    return render(lines)
  }
}

/** The matching lines of `targets`, and the lines around them, in order. */
export async function search(targets: Target[], query: Search, masker: Masker, signal: AbortSignal): Promise<Line[]> {
  const corpus = new Corpus(masker)
  const args = [
    ...['--text', '--encoding=none', '--crlf', '--column', '--no-context-separator'],
    ...[`--max-count=${query.maxMatches}`, `--context=${query.context}`, `--regexp=${query.pattern}`],
    query.ignoreCase ? '--ignore-case' : '--case-sensitive',
    '-',
  ]
  const { output } = await ripgrep(args, { signal, input: corpus.read(targets, signal) })

  const lines: Line[] = []
  // ripgrep prints LINE:COLUMN:TEXT for a match, and LINE-TEXT around it.
  for (const [, number, column, text = ''] of output.toString('latin1').matchAll(/(\d+)(?::(\d+):|-)([^\n]*)\n/g)) {
    const file = corpus.files.findLast(({ firstLine }) => firstLine <= Number(number))
    if (!file) continue
    lines.push({
      path: file.name,
      line: Number(number) - file.firstLine + 1,
      text: around(Buffer.from(text.replace(/\r$/, ''), 'latin1'), Number(column ?? 0)),
      ...(!column && { context: true }),
      labels: corpus.labels.get(Number(number)) ?? [],
    })
  }
  // The stream runs on from one file into the next, and so does the context of a match near either end of a file.
  const matches = lines.filter((line) => !line.context)
  return lines.filter(({ path, line }) =>
    matches.some((match) => match.path === path && Math.abs(match.line - line) <= query.context),
  )
}

function around(line: Buffer, column: number): string {
  if (line.length <= MAX_LINE_BYTES) return line.toString()
  const start = characterStart(line, Math.max(column - MAX_LINE_BYTES / 4, 0))
  const end = characterStart(line, start + MAX_LINE_BYTES)
  return `${start > 0 ? '…' : ''}${line.toString('utf8', start, end)}${end < line.length ? '…' : ''}`
}
