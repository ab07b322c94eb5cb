// Each stated limit from just inside and just past its edge, through the window, the agent and the command line.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { CHAT_EDGES, EDGES, PRESETS } from '../edges.ts'
import { WINDOW_EDGES } from '../window-edges.ts'

/** For all the calls of one edge. */
const EDGE_CAP_SECONDS = 60

export async function run(rig) {
  const { sotto, driver, report } = await rig.launch()
  await sotto.call('settings.update', { approvals: 'never' })
  for (const preset of PRESETS) await sotto.call('presets.save', { text: JSON.stringify(preset) })
  const server = createServer(respond).listen(0, '127.0.0.1').unref()
  await once(server, 'listening')
  const context = { sotto, driver, workspace: sotto.workspace, url: `http://127.0.0.1:${server.address().port}` }

  async function attempt(what, work) {
    const start = performance.now()
    await work().catch((error) => {
      console.error(error)
      report.missed.push(what)
    })
    const stall = `longest stall ${Math.round(await driver.longestStall())} ms`
    report.figure(`${what} (${stall})`, (performance.now() - start) / 1000, 's', { atMost: EDGE_CAP_SECONDS })
    for (const { id } of await sotto.call('secrets.open')) await sotto.call('secrets.close', { id })
    for (const { id } of (await sotto.call('outputs.list', { skip: 0, limit: 100 })).outputs) {
      await sotto.call('outputs.delete', { id })
    }
  }

  for (const route of ['window', 'agent', 'command line']) {
    console.log(` ${route}`)
    for (const [what, edge] of Object.entries({ ...EDGES, ...(route !== 'command line' && CHAT_EDGES) })) {
      const call = driver.routes(await driver.newChat())[route]
      await attempt(what, () => edge(call, context))
    }
  }
  console.log(' only in the window')
  for (const [what, edge] of Object.entries(WINDOW_EDGES)) await attempt(what, () => edge(context))
  server.close().closeAllConnections()
}

function respond(request, response) {
  const [, kind, digits] = request.url.split('/')
  const count = Number(digits)
  request.resume()
  if (kind === 'redirects' && count > 0) response.writeHead(302, { location: `/redirects/${count - 1}` }).end()
  else if (kind === 'json') response.end(records(count))
  else response.end(Buffer.alloc(count, 'a line of a long response\n'))
}

function records(bytes) {
  const list = Array.from({ length: bytes / 50 }, (_, id) => ({ id, name: `user ${id}`, tags: ['a'] }))
  return JSON.stringify(list).padEnd(bytes)
}
