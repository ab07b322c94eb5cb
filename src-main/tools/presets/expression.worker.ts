// Evaluates JSONata where it can be ended from outside. The library's own timeout is only checked between steps, and
// one step, such as a regular expression, can take for ever.
import { parentPort } from 'node:worker_threads'
import jsonata from 'jsonata'

export interface Job {
  expression: string
  input: unknown
}

/** `json` is absent when the expression matched nothing. */
export type Answer = { json?: string } | { error: string }

/** Parsing this much holds up the main process for about 100 ms. */
const MAX_RESULT_CHARS = 16 * 1024 * 1024

async function answer({ expression, input }: Job): Promise<Answer> {
  try {
    const json: string | undefined = JSON.stringify(await jsonata(expression).evaluate(input))
    return json && json.length > MAX_RESULT_CHARS ? { error: 'its result is larger than 16 MiB' } : { json }
  } catch (error) {
    // JSONata throws plain objects.
    return { error: (error as Error).message }
  }
}

parentPort?.on('message', async (job: Job) => parentPort?.postMessage(await answer(job)))
parentPort?.postMessage('ready')
