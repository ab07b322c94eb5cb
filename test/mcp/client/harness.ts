import { expect, onTestFinished } from 'vitest'
import { McpServers } from '../../../src-main/mcp/client/servers.ts'
import { testKernel } from '../../support/kernel.ts'

export const eventually = (read) => expect.poll(read, { timeout: 45_000, interval: 20 })

/** A kernel with its MCP servers started. `add` resolves once the server has connected or failed. */
export async function testServers(options) {
  const test = await testKernel({ by: 'agent', ...options })
  const servers = new McpServers(test.kernel)
  onTestFinished(() => servers.close())
  servers.start()
  const server = () => servers.list()[0]
  async function add(entry, name = 's') {
    servers.add(JSON.stringify({ mcpServers: { [name]: entry } }))
    await eventually(() => server().status).not.toBe('connecting')
    return server()
  }
  return { ...test, servers, server, add }
}
