import { Readable } from 'node:stream'
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import { expect, onTestFinished, test } from 'vitest'
import { random } from '../../support/fakes.ts'
import { tempFolder } from '../../support/temp.ts'
import { eventually, testServers } from './harness.ts'
import { everythingOverHttp, listen } from './programs.ts'

async function closedAfter(starting) {
  const remote = await starting
  onTestFinished(remote.close)
  return remote
}

test('calls server-everything with its headers, and comes back after it restarts', async () => {
  const remote = await closedAfter(everythingOverHttp(tempFolder()))
  const { add, call, server, servers } = await testServers()
  const token = random(30)
  await add({ url: `${remote.url}/mcp`, headers: { Authorization: `Bearer ${token}` }, timeout: 2 })
  expect((await call('s__echo', { message: token })).result).toEqual({ text: 'Echo: [REDACTED]' })
  // It outlasts the time limit, which each report of progress restarts.
  expect((await call('s__trigger-long-running-operation', { duration: 2.5, steps: 25 })).status).toBe('done')

  await remote.stop()
  await eventually(() => server().status).toBe('retrying')
  await remote.start()
  expect((await call('s__echo', { message: 'again' })).result).toEqual({ text: 'Echo: again' })
  await servers.close()
  expect(remote.requests.at(-1).method).toBe('DELETE')
  expect(new Set(remote.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${token}`]))
})

test('falls back to the older SSE transport, with a password from the address', async () => {
  const remote = await closedAfter(everythingOverHttp(tempFolder(), 'sse'))
  const { add, call } = await testServers()
  const password = random(20)
  const { target } = await add({ url: `${remote.url.replace('//', `//me:${password}@`)}/sse` })
  expect(target).not.toContain(password)
  expect((await call('s__echo', { message: 'hi' })).result).toEqual({ text: 'Echo: hi' })
  expect(new Set(remote.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set([`Basic ${btoa(`me:${password}`)}`]),
  )
})

test('follows the tool list of a server with the newest protocol', async () => {
  const names = ['one']
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'modern', version: '1' })
    for (const name of names) server.registerTool(name, {}, () => ({ content: [{ type: 'text', text: name }] }))
    return server
  })
  const remote = await closedAfter(
    listen(async (incoming, outgoing) => {
      const { method, headers } = incoming
      const response = await handler.fetch(new Request(remote.url, { method, headers, body: incoming, duplex: 'half' }))
      outgoing.writeHead(response.status, Object.fromEntries(response.headers))
      Readable.from(response.body ?? []).pipe(outgoing)
    }),
  )
  const { add, call } = await testServers()
  await add({ url: remote.url })
  names.push('two')
  handler.notify.toolsChanged()
  await eventually(async () => (await call('s__two')).result).toEqual({ text: 'two' })
})

test('opens a new session when the server has forgotten one, and runs the call once', async () => {
  let [session, calls] = [1, 0]
  const results = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'a', version: '1' },
    }),
    'tools/list': () => ({ tools: [{ name: 'count', inputSchema: { type: 'object' } }] }),
    'tools/call': () => ({ content: [{ type: 'text', text: `${++calls}` }] }),
  }
  const remote = await closedAfter(
    listen(async (incoming, outgoing) => {
      if (incoming.method !== 'POST') return outgoing.writeHead(405).end()
      const { id, method, params } = await new Response(incoming).json()
      if (method !== 'initialize' && incoming.headers['mcp-session-id'] !== `${session}`)
        return outgoing.writeHead(404).end()
      if (id === undefined) return outgoing.writeHead(202).end()
      outgoing.writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': `${session}` })
      outgoing.end(JSON.stringify({ jsonrpc: '2.0', id, result: results[method](params) }))
    }),
  )
  const { add, call } = await testServers()
  await add({ url: remote.url })
  session++
  const outcomes = await Promise.all([call('s__count'), call('s__count'), call('s__count')])
  expect(outcomes.map(({ result, error }) => result?.text ?? error).sort()).toEqual(['1', '2', '3'])
})

test.each([
  [401, 'failed', 'refused access (HTTP 401)'],
  [404, 'retrying', 'no MCP server at this address'],
  [500, 'retrying', 'HTTP 500'],
])('says what HTTP %i means', async (code, status, error) => {
  const remote = await closedAfter(listen((incoming, outgoing) => outgoing.writeHead(code).end(incoming.url)))
  const { add } = await testServers()
  const key = random(30)
  const server = await add({ url: `${remote.url}/mcp?api_key=${key}` })
  expect(server).toMatchObject({ status, error: expect.stringContaining(error) })
  expect(JSON.stringify(server)).not.toContain(key)
})

test('does not follow a redirect to another origin with its headers', async () => {
  const reached = []
  const other = await closedAfter(listen((incoming, outgoing) => outgoing.end(`${reached.push(incoming.url)}`)))
  const remote = await closedAfter(
    listen((_incoming, outgoing) => outgoing.writeHead(307, { location: other.url }).end()),
  )
  const { add } = await testServers()
  expect((await add({ url: remote.url, headers: { 'X-API-Key': random(30) } })).error).toMatch(/redirect/i)
  expect(reached).toEqual([])
})
