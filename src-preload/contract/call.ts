import type { z } from 'zod'

/** One request from the window: the schema that checks its argument, and the type of its answer. */
export interface Call<Args extends z.ZodType = z.ZodType, Result = unknown> {
  args: Args
  /** Carries the type only. */
  result?: Result
}

/** Declares a call: `call(z.object({ id: z.string() })).returns<Chat>()`. */
export const call = <Args extends z.ZodType>(args: Args) => ({
  returns: <Result = void>(): Call<Args, Result> => ({ args }),
})

export type ResultOf<C> = C extends Call<z.ZodType, infer Result> ? Result : never

/** What the main process must provide for a group of calls. */
export type Handlers<Calls extends Record<string, Call>> = {
  [Name in keyof Calls]: (args: z.output<Calls[Name]['args']>) => ResultOf<Calls[Name]> | Promise<ResultOf<Calls[Name]>>
}

/** Sends one event of a group to whoever is watching. */
export type Emit<Events> = (
  ...event: { [Name in keyof Events]: [name: Name, payload: Events[Name]] }[keyof Events]
) => void
