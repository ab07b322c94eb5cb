// A stand-in for the providers, on loopback and in their own wire formats.
import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { LLMock } from '@copilotkit/aimock'

/**
 * `replies(...)` queues what the model says, one reply a request. A reply is `{ text, reasoning, usage }`,
 * `{ tool, args }`, `{ calls: [{ tool, args }] }` or `{ status, error, retryAfter }`, with `cutAfter` (chunks),
 * `latency` (ms a chunk) and `chunkSize`. It may be a function, also an async one, of `{ messages, last, result }`:
 * `last` is the text of the last message, and `result` is that text parsed if a tool gave it.
 *
 * `requests` has each request as it was sent: `{ method, path, headers, text, body }`. aimock's own journal cuts long
 * bodies, which a leak could hide in, so they are recorded on the way to it.
 */
export async function startModel() {
  const queue = []
  const requests = []
  const mock = new LLMock({ port: 0, logLevel: 'silent' })
  const fixture = {
    match: { predicate: () => true },
    async response(request) {
      const next = queue.shift() ?? { status: 400, error: 'The test has no reply for this request.' }
      const reply = typeof next === 'function' ? await next(summarize(request)) : next
      Object.assign(fixture, {
        truncateAfterChunks: reply.cutAfter,
        latency: reply.latency,
        chunkSize: reply.chunkSize,
      })
      return toResponse(reply)
    },
  }
  await mock.addFixture(fixture).start()

  const front = createServer(async (incoming, outgoing) => {
    const { method, url: path, headers } = incoming
    const bytes = await buffer(incoming)
    const text = bytes.toString()
    requests.push({ method, path, headers, text, body: text ? JSON.parse(text) : undefined })
    const passed = forward(mock.url + path, { method, headers }, (response) => {
      outgoing.writeHead(response.statusCode, response.headers)
      response.on('error', () => outgoing.destroy()).pipe(outgoing)
    })
    passed.on('error', () => outgoing.destroy()).end(bytes)
    outgoing.on('close', () => passed.destroy())
  }).listen(0, '127.0.0.1')
  await once(front, 'listening')

  return {
    url: `http://127.0.0.1:${front.address().port}`,
    requests,
    replies: (...replies) => queue.push(...replies),
    async close() {
      front.close().closeAllConnections()
      await mock.stop()
    },
  }
}

function summarize({ messages, tools }) {
  const { role, content } = messages.at(-1)
  const last = typeof content === 'string' ? content : content?.map((part) => part.text).join('')
  return { messages, tools, last, result: role === 'tool' ? JSON.parse(last) : undefined }
}

function toResponse({ text, reasoning, usage, finishReason, tool, args, calls, status, error, retryAfter }) {
  if (status) return { status, error: { message: error ?? 'It failed.' }, retryAfter }
  const toolCalls = (calls ?? (tool ? [{ tool, args }] : [])).map((call) => ({
    name: call.tool,
    arguments: typeof call.args === 'string' ? call.args : JSON.stringify(call.args ?? {}),
  }))
  return {
    reasoning,
    usage,
    finishReason,
    ...(text !== undefined && { content: text }),
    ...(toolCalls[0] && { toolCalls }),
  }
}
