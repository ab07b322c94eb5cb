// Each stated limit from just inside and just past its edge, through the window, the agent and the command line.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { random } from '../../support/fakes.ts'
import { CHAT_EDGES, EDGES, KiB, MiB, PRESETS } from '../edges.ts'

/** For all the calls of one edge. A refusal that waited for the work would take far longer. */
const EDGE_CAP_SECONDS = 20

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

const WINDOW_EDGES = {
  async 'A message of 1 MiB'({ driver }) {
    const chatId = await driver.newChat()
    const text = ''.padEnd(MiB, 'some words ')
    assert.equal((await driver.say(chatId, text))[0].text.text, text)
    await assert.rejects(driver.say(chatId, `é${text.slice(1)}`), /limit of 1 MiB/)
  },

  async 'A secret of 65,536 characters'({ sotto, driver }) {
    const add = (value) => sotto.call('known.add', { name: 'LONG', value, vault: false })
    await assert.rejects(add(random(64 * KiB + 1)), /at most 65536/)
    const value = sotto.plant(random(64 * KiB))
    await add(value)
    assert.equal((await driver.say(await driver.newChat(), `!echo ${value}`))[0].result.output, '[REDACTED]\n')
  },

  async 'Copying 16 MiB'({ sotto, driver }) {
    const chatId = await driver.newChat()
    const copy = async (size) => {
      const [{ result }] = await driver.say(chatId, `!yes 'a line of some length' | head -c ${size}`)
      await sotto.call('outputs.copy', { id: result.output_id })
    }
    await copy(16 * MiB)
    assert.equal(await sotto.electron.evaluate(async ({ clipboard }) => (await clipboard.readText()).length), 16 * MiB)
    await assert.rejects(copy(16 * MiB + 1), /16 MiB/)
  },

  async '100 MCP servers'({ sotto }) {
    const add = (count, prefix) => {
      const servers = Array.from({ length: count }, (_, at) => [prefix + at, { command: 'true', disabled: true }])
      return sotto.call('servers.add', { json: JSON.stringify({ mcpServers: Object.fromEntries(servers) }) })
    }
    await assert.rejects(add(101, 'a'), /100 servers/)
    await add(100, 'a')
    await assert.rejects(add(1, 'b'), /100 servers/)
    assert.equal((await sotto.call('servers.list')).length, 100)
  },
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
