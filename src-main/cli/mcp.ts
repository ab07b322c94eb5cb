import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio'
import { createServer } from '../mcp/server/server.ts'
import { openKernel } from '../tools/kernel.ts'
import { CHAT_ID, withOpen } from './core.ts'
import { onSignal, signalStatus } from './signals.ts'

/** `sotto mcp`: serves until the client leaves, and then stops whatever is still running. */
export function mcp(reveal: boolean): Promise<number> {
  return withOpen(openKernel, async (kernel) => {
    const { promise: ended, resolve: end } = Promise.withResolvers<number>()
    // `serveStdio` takes the transport's `onclose` for itself.
    class Transport extends StdioServerTransport {
      override close(): Promise<void> {
        end(0)
        return super.close()
      }
    }
    onSignal((signal) => end(signalStatus(signal)))
    const connection = serveStdio(() => createServer({ kernel, chatId: CHAT_ID, reveal }), {
      transport: new Transport(),
      onerror: (error) => kernel.log.warn('MCP connection', error),
    })
    const status = await ended
    await connection.close()
    return status
  })
}
