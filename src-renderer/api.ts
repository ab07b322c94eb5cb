import type { z } from 'zod'
import type { Bridge } from '../src-preload/contract/bridge.ts'
import type { ResultOf } from '../src-preload/contract/call.ts'
import type { Calls, Events } from '../src-preload/contract/index.ts'

declare global {
  interface Window {
    sotto: Bridge
  }
}

export type ArgsOf<Name extends keyof Calls> = Calls[Name]['args'] extends z.ZodVoid
  ? []
  : [z.input<Calls[Name]['args']>]

/** Calls the main process. A failure is an `Error` whose message is masked and fit to show. */
export async function call<Name extends keyof Calls>(
  name: Name,
  ...[args]: ArgsOf<Name>
): Promise<ResultOf<Calls[Name]>> {
  const reply = await window.sotto.call(name, args)
  if (!reply.ok) throw new Error(reply.error)
  return reply.value as ResultOf<Calls[Name]>
}

const events = new EventTarget()
window.sotto.listen((name, detail) => events.dispatchEvent(new CustomEvent(name, { detail })))

/** Listens to an event of the main process, until the returned function is called. */
export function on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
  const handle = (event: Event) => listener((event as CustomEvent<Events[Name]>).detail)
  events.addEventListener(name, handle)
  return () => events.removeEventListener(name, handle)
}
