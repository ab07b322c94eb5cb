import { setTimeout as sleep } from 'node:timers/promises'
import { openTerminal } from '../../src-main/exec/terminal.ts'

const LINES = 3000
const AT_ONCE = 10
const EXPECTED = Array.from({ length: LINES }, (_, index) => `${index + 1}\r\n`).join('')

/** Takes 2 ms over each chunk, and once in each run longer than node-pty waits after an exit. */
async function readSlowly() {
  let text = ''
  const terminal = await openTerminal({
    argv: ['seq', String(LINES)],
    cwd: '/',
    env: process.env,
    onData(bytes) {
      terminal.pause()
      void sleep(text ? 2 : 250).then(terminal.resume)
      text += bytes
    },
  })
  await terminal.exited
  return text === EXPECTED
}

/** In how many of `runs` runs a slow reader got all that a short program printed on a terminal. */
export async function lastBytesArrive(runs) {
  let whole = 0
  for (let done = 0; done < runs; done += AT_ONCE) {
    const results = await Promise.all(Array.from({ length: AT_ONCE }, readSlowly))
    whole += results.filter(Boolean).length
  }
  return whole
}
