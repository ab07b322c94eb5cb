// Web servers on loopback: a plain one, and stand-ins that answer as Stripe's and Telegram's API docs say.
import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { random } from './fakes.ts'

/** `answer(request, response)` returns `[status, json, headers]`, or nothing if it writes the response itself. */
export async function startServer(answer) {
  const requests = []
  const server = createServer(async (incoming, response) => {
    const request = {
      method: incoming.method,
      url: incoming.url,
      headers: incoming.headers,
      body: await text(incoming),
    }
    requests.push(request)
    const reply = await answer(request, response)
    if (!Array.isArray(reply)) return
    const [status, json, headers] = reply
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  }
}

/** `created` has each endpoint that was made, with its signing secret. */
export async function startStripe(apiKey) {
  const created = []
  const refusal = (status, message) => [status, { error: { type: 'invalid_request_error', message } }]
  const server = await startServer(({ method, url, headers, body }) => {
    if (headers.authorization !== `Bearer ${apiKey}`) return refusal(401, 'Invalid API Key provided')
    if (`${method} ${url}` !== 'POST /v1/webhook_endpoints') return refusal(404, 'Unrecognized request URL')
    if (headers['content-type'] !== 'application/x-www-form-urlencoded') return refusal(400, 'Invalid request')
    const form = new URLSearchParams(body)
    const known = ['url', 'enabled_events[]', 'description', 'connect', 'api_version']
    const unknown = form.keys().find((key) => !known.includes(key))
    if (unknown) return refusal(400, `Received unknown parameter: ${unknown}`)
    created.push({
      id: `we_${random(24)}`,
      object: 'webhook_endpoint',
      description: form.get('description'),
      enabled_events: form.getAll('enabled_events[]'),
      secret: `whsec_${random(32)}`,
      status: 'enabled',
      url: form.get('url'),
    })
    return [200, created.at(-1)]
  })
  return { ...server, created }
}

export function startTelegram(token) {
  const refusal = (status, description) => [status, { ok: false, error_code: status, description }]
  return startServer(({ url, body }) => {
    if (url !== `/bot${token}/sendMessage`) return refusal(401, 'Unauthorized')
    const { chat_id, text } = JSON.parse(body)
    if (!/^-?\d+$/.test(chat_id)) return refusal(400, 'Bad Request: chat not found')
    return [200, { ok: true, result: { message_id: 7, date: 1, chat: { id: Number(chat_id), type: 'private' }, text } }]
  })
}

/** Puts a preset, or any text, into a data folder. */
export function writePreset(home, preset, file = `${preset.name}.json`) {
  mkdirSync(join(home, 'presets'), { recursive: true })
  const content = typeof preset === 'string' || Buffer.isBuffer(preset) ? preset : JSON.stringify(preset)
  writeFileSync(join(home, 'presets', file), content)
}

/** A bundled preset as it ships, but for the origin that it calls. */
export function bundledPreset(name, origin) {
  const shipped = readFileSync(join(import.meta.dirname, `../../resources/presets/${name}.json`), 'utf8')
  return JSON.parse(shipped.replace(/https:\/\/api\.\w+\.\w+/, origin))
}
