import { isRecord } from '../tools/json.ts'
import { openKernel } from '../tools/kernel.ts'
import { MAX_BYTES } from '../tools/limits.ts'
import { parseJson } from '../tools/parse-json.ts'
import { callWindowless } from '../tools/windowless.ts'
import { CHAT_ID, withOpen } from './core.ts'
import { Failure, printJson } from './exit.ts'
import { onSignal, signalStatus } from './signals.ts'

const TOOL_FAILED = 1

/** `sotto call TOOL [JSON]` */
export async function call(name: string, json = '{}'): Promise<number> {
  const args = parseArguments(json === '-' ? await readArgument() : json)
  return withOpen(openKernel, async (kernel) => {
    const stop = new AbortController()
    onSignal((signal) => stop.abort(signal))
    const { status, result, revealed, error } = await callWindowless(kernel, {
      by: 'cli',
      name,
      args,
      reveal: true,
      chatId: CHAT_ID,
      signal: stop.signal,
      sawPlaceholder: false,
      show: () => {},
    })
    // A failed call still prints a secret that it made, which could not be had again.
    const data = revealed ?? result
    if (data !== undefined) await printJson(data)
    if (stop.signal.aborted) return signalStatus(stop.signal.reason)
    if (status !== 'done') throw new Failure(error ?? 'The call failed.', TOOL_FAILED)
    return 0
  })
}

async function readArgument(): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin) {
    chunks.push(chunk)
    size += chunk.length
    if (size > MAX_BYTES) break
  }
  return new TextDecoder().decode(Buffer.concat(chunks))
}

function parseArguments(json: string): Record<string, unknown> {
  const args = parseJson('The argument', json)
  if (!isRecord(args)) throw new Error(`The arguments must be a JSON object, such as '{"command": "ls"}'.`)
  if (args.background === true) {
    throw new Error('A background command would end as soon as this call does. Use `sotto run -- COMMAND &` instead.')
  }
  return args
}
