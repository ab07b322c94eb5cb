// An MCP server over stdio whose one tool answers with a message of as many bytes as it is asked for.
import { createInterface } from 'node:readline'

const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'sized', version: '1' },
  }),
  'tools/list': () => ({ tools: [{ name: 'answer', inputSchema: { type: 'object' } }] }),
  'tools/call': ({ arguments: { bytes } }) => ({ content: [{ type: 'text', text: ''.padEnd(bytes, 'some words ') }] }),
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const result = results[method]?.(params)
  if (result) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
}
