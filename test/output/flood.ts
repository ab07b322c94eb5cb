// A process that keeps numbered lines, each with a secret, and says what was saved: `flood.ts FOLDER SECRET LINES`.
import { openCore } from '../../src-main/tools/core.ts'

const [home, secret, lines] = process.argv.slice(2)
const core = openCore({ home, database: 'cli', env: { API_TOKEN: secret } })
const capture = core.outputs.open({ chatId: 'chat', command: `flood ${process.pid}` })
const BATCH = 1000
/** No multiple of a line, so that writes end inside the secret. */
const CHUNK = 4099

for (let line = 1; line <= Number(lines); line += BATCH) {
  const bytes = Buffer.from(Array.from({ length: BATCH }, (_, at) => `${line + at} ${secret}\n`).join(''))
  for (let at = 0; at < bytes.length; at += CHUNK) {
    if (!capture.write('stdout', bytes.subarray(at, at + CHUNK))) await capture.drained()
  }
}
await capture.end({ exitCode: 0 })
const info = core.outputs.info(capture.id)
console.log(JSON.stringify({ info, lastLine: core.outputs.page(info.id, { line: info.totalLines }).text }))
core.close()
