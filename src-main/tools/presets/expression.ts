import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Answer, Job } from './expression.worker.ts'

/** A map over the largest arguments takes a tenth of this. */
const TIME_LIMIT_SECONDS = 2
/** Starting a worker takes a hundred times longer than most maps, so one is kept for the calls of a turn. */
const IDLE_MS = 30_000

let idle: { worker: Worker; timer: NodeJS.Timeout } | undefined

/** Throws unless `expression` is JSONata. `what` starts the error. */
export async function checkExpression(what: string, expression: string): Promise<void> {
  const { default: jsonata } = await import('jsonata')
  try {
    jsonata(expression)
  } catch (error) {
    const { message, position } = error as { message: string; position: number }
    throw new Error(`${what} is not valid JSONata: ${message} (at character ${position}).`)
  }
}

/** Evaluates JSONata within limits of time and memory. It gives `undefined` where nothing matched. */
export async function evaluate(what: string, job: Job, signal: AbortSignal): Promise<unknown> {
  const worker = takeIdle() ?? (await start())
  const timeout = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000)
  let answer: Answer
  try {
    worker.postMessage(job)
    answer = (await once(worker, 'message', { signal: AbortSignal.any([signal, timeout]) }))[0]
  } catch (cause) {
    void worker.terminate()
    if (timeout.aborted) throw new Error(`${what} ran past its time limit of ${TIME_LIMIT_SECONDS} s`)
    throw new Error(`${what} failed`, { cause })
  }
  if ('error' in answer) {
    // It may be full of the failed map's garbage, which would count against the next one.
    void worker.terminate()
    throw new Error(`${what} failed: ${answer.error}`)
  }
  rest(worker)
  return answer.json === undefined ? undefined : JSON.parse(answer.json)
}

async function start(): Promise<Worker> {
  const worker = new Worker(new URL('./expression.worker.ts', import.meta.url))
  // `evaluate` hears of an error while it waits. One that comes after it gave up would end the process.
  worker.on('error', () => {})
  await once(worker, 'message')
  return worker
}

function takeIdle(): Worker | undefined {
  if (!idle) return undefined
  const { worker, timer } = idle
  idle = undefined
  clearTimeout(timer)
  worker.ref()
  return worker
}

function rest(worker: Worker): void {
  void takeIdle()?.terminate()
  worker.unref()
  idle = { worker, timer: setTimeout(() => takeIdle()?.terminate(), IDLE_MS).unref() }
}
