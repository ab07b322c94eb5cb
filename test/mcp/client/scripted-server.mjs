// An MCP server over stdio that does, on request, the awkward things that the reference servers don't.
import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))
const text = (text) => ({ content: [{ type: 'text', text }] })
const token = process.env.SERVICE_TOKEN

const tools = {
  'say.back': ({ words }) => text(words),
  reply: ({ result }) => result,
  process: () => text(JSON.stringify({ pid: process.pid, args: process.argv.slice(2), env: process.env })),
  fail: () => ({ ...text(`${token} was rejected`), isError: true }),
  big: () => text(`a line with ${token}\n`.repeat(20_000)),
  crash: () => process.exit(1),
  hang: () => undefined,
  grow() {
    tools.grown = () => text('new')
    send({ method: 'notifications/tools/list_changed' })
    return text('done')
  },
  /** Starts a helper that takes no notice of the server's end. */
  linger: () => text(`${spawn('sleep', ['600'], { stdio: 'inherit' }).pid}`),
  /** Makes a key with no shape that a masker could know, and tells the test through a file. */
  mint() {
    const key = { id: 7, value: randomBytes(12).toString('hex') }
    writeFileSync(process.env.MINTED, key.value)
    return { ...text(`Your key is ${key.value}`), structuredContent: { key } }
  },
}

const outputSchema = { type: 'object', properties: { key: { properties: { id: {}, value: {} } } } }
const inputSchema = { type: 'object', properties: { words: { type: 'string' } } }

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: { listChanged: true } },
    serverInfo: { name: 'scripted', version: '1' },
  }),
  'tools/list'({ cursor = '0' } = {}) {
    const names = Object.keys(tools)
    const end = Number(cursor) + 3
    const page = names.slice(Number(cursor), end)
    return {
      tools: page.map((name) => ({ name, inputSchema, ...(name === 'mint' && { outputSchema }) })),
      nextCursor: end < names.length ? `${end}` : undefined,
    }
  },
  'tools/call': (params) => tools[params.name](params.arguments),
  'notifications/cancelled': () => console.error('cancelled'),
}

console.log('A banner that is not JSON.')
console.error(`\x1b[32mStarting\x1b[0m with ${token}`)
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const result = methods[method]?.(params)
  if (result) send({ id, result })
}
