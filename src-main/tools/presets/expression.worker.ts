// Evaluates JSONata where it can be ended from outside. The library's own timeout is only checked between steps, and
// one step, such as a regular expression, can take for ever.
import { getHeapStatistics } from 'node:v8'
import { parentPort } from 'node:worker_threads'
import jsonata from 'jsonata'

export interface Job {
  expression: string
  input: unknown
}

/** `json` is absent when the expression matched nothing. */
export type Answer = { json?: string } | { error: string }

/** Parsing this much holds up the main process for about 100 ms. */
const MAX_TEXT_CHARS = 16 * 1024 * 1024
const MAX_HEAP_BYTES = 256 * 1024 * 1024
/** Reading the heap's size costs as much as a few steps, so it follows only long values and every so many steps. */
const CHECK_EVERY = 1000

let steps = 0

/** A worker's `resourceLimits` can't do this: one large allocation past them aborts the whole process. */
function checkMemory(_node: unknown, _input: unknown, _environment: unknown, value: unknown): void {
  const length = typeof value === 'string' || Array.isArray(value) ? value.length : 0
  if (length > MAX_TEXT_CHARS) throw new Error('it made a value larger than 16 MiB')
  if (length < CHECK_EVERY && ++steps % CHECK_EVERY !== 0) return
  if (getHeapStatistics().used_heap_size > MAX_HEAP_BYTES) throw new Error('it used more than 256 MiB of memory')
}

async function answer({ expression, input }: Job): Promise<Answer> {
  try {
    const compiled = jsonata(expression)
    // The library calls what is bound to this symbol after each step. Its types know only names.
    compiled.assign(Symbol.for('jsonata.__evaluate_exit') as never, checkMemory)
    const json: string | undefined = JSON.stringify(await compiled.evaluate(input))
    return json && json.length > MAX_TEXT_CHARS ? { error: 'its result is larger than 16 MiB' } : { json }
  } catch (error) {
    // JSONata throws plain objects.
    return { error: (error as Error).message }
  }
}

parentPort?.on('message', async (job: Job) => parentPort?.postMessage(await answer(job)))
parentPort?.postMessage('ready')
