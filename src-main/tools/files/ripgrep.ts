import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { pipeline } from 'node:stream/promises'
import { unpacked } from '../../store/paths.ts'

/** About half a million paths. */
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024
/** Enough for any project; a search of a whole disk is better narrowed than waited for. */
const TIME_LIMIT_SECONDS = 60

interface Run {
  signal: AbortSignal
  cwd?: string
  input?: AsyncIterable<Buffer>
}

/** Runs `work` with a signal that also fires at the time limit. */
export async function withinTimeLimit<T>(stop: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const timeout = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000)
  try {
    return await work(AbortSignal.any([stop, timeout]))
  } catch (error) {
    throw timeout.aborted ? new Error(`Stopped after ${TIME_LIMIT_SECONDS} s. Narrow the path or the glob.`) : error
  }
}

/** What ripgrep printed, and the first file or folder that it could not read. Any other complaint of its is thrown. */
export async function ripgrep(
  args: string[],
  { signal, cwd, input }: Run,
): Promise<{ output: Buffer; unread?: string }> {
  const { rgPath } = await import('@vscode/ripgrep')
  const child = spawn(unpacked(rgPath), ['--no-config', ...args], {
    cwd,
    signal,
    env: { HOME: process.env.HOME },
    windowsHide: true,
  })
  try {
    const [output, errors, [code]] = await Promise.all([
      collect(child.stdout),
      collect(child.stderr),
      once(child, 'close'),
      input && pipeline(input, child.stdin).catch(unlessDoneReading),
    ])
    // Its advice is about options that the tools don't have.
    const complaint = errors
      .toString()
      .replace(/^rg: |^Consider [\s\S]*/gm, '')
      .trim()
    const unread = complaint.match(/^.*\(os error \d+\)$/m)?.[0]
    if (code !== 0 && code !== 1 && !unread) throw new Error(complaint || 'ripgrep was stopped.')
    return { output, unread }
  } finally {
    child.kill()
  }
}

/** ripgrep stops reading once it has enough matches. */
function unlessDoneReading(error: NodeJS.ErrnoException): void {
  if (!['EPIPE', 'EOF', 'ECONNRESET', 'ERR_STREAM_PREMATURE_CLOSE'].includes(error.code ?? '')) throw error
}

async function collect(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of stream) {
    size += chunk.length
    if (size > MAX_OUTPUT_BYTES) throw new Error('There is too much to go through. Narrow the path or the glob.')
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}
