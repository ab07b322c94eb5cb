import { styleText } from 'node:util'
import { dataFolder } from '../store/files.ts'
import type { Core, CoreOptions } from '../tools/core.ts'
import { exit, report } from './exit.ts'

/** The windowless commands share one chat, so that each can read the outputs of the others. */
export const CHAT_ID = 'cli'

/** Opens the core or the whole kernel on the command line's own database, for the time of `work`. */
export async function withOpen<Opened extends Core>(
  open: (options: CoreOptions) => Opened | Promise<Opened>,
  work: (opened: Opened) => Promise<number>,
): Promise<number> {
  const opened = await open({ home: dataFolder(process.env), database: 'cli', env: process.env })
  const { log, masker, known, setAside } = opened
  log.catchUncaught((error) => exit(report(error, masker)))
  try {
    await known.refresh(process.cwd())
    if (setAside) tell(`The database was corrupt. It is now ${setAside}, and a new one has what could be read.`)
    return await work(opened)
  } catch (error) {
    return report(error, masker)
  } finally {
    await opened.close()
  }
}

/** A remark for a person. It is left out where a program reads stderr. */
export function tell(remark: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`${styleText('dim', `sotto: ${remark}`, { stream: process.stderr })}\n`)
}
