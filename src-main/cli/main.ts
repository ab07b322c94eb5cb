// The entry of the `sotto` command. scripts/sotto.mjs starts it on Electron's Node.
import { exit, report } from './exit.ts'
import { dispatch } from './program.ts'
import { watchSignals } from './signals.ts'

// It has done its work, and would turn any Electron app that a command starts into plain Node.
delete process.env.ELECTRON_RUN_AS_NODE

watchSignals()

// Whoever wrote hears of a failed write through its callback.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})

dispatch(process.argv.slice(2))
  .catch(async (error) => report(error, await (await import('./mask.ts')).localMasker()))
  .then(exit)
