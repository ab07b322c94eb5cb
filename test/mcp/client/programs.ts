// The servers that the tests talk to, as entries of an mcpServers configuration.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { join } from 'node:path'

const reference = (name) =>
  join(import.meta.dirname, `../../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`)

function node(args, env = {}) {
  return { command: process.execPath, args, env: { ELECTRON_RUN_AS_NODE: '1', ...env } }
}

export const everything = (env) => node([reference('everything'), 'stdio'], env)
export const filesystem = (folder) => node([reference('filesystem'), folder])
export const scripted = (env, ...args) => node([join(import.meta.dirname, 'scripted-server.mjs'), ...args], env)
export const modern = () => node([join(import.meta.dirname, 'modern-server.mjs')])

/** Serves `handle` on loopback. */
export async function listen(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() }
}

/**
 * server-everything over HTTP. Given a port it would listen on every interface, so it gets a socket in `folder`,
 * behind a proxy on loopback that also records each request.
 */
export async function everythingOverHttp(folder, transport = 'streamableHttp') {
  const socketPath = join(folder, 'socket')
  const requests = []
  let child
  async function start() {
    const { command, args, env } = node([reference('everything'), transport], { PORT: socketPath })
    child = spawn(command, args, { env, stdio: ['ignore', 'ignore', 'pipe'] })
    await new Promise((resolve) => child.stderr.on('data', (data) => data.includes(socketPath) && resolve()))
  }
  async function stop() {
    if (child.kill('SIGKILL')) await once(child, 'exit')
    rmSync(socketPath, { force: true })
  }
  const proxy = await listen((incoming, outgoing) => {
    const { method, url: path, headers } = incoming
    requests.push({ method, path, headers })
    const passed = request({ socketPath, method, path, headers, agent: false }, (response) => {
      outgoing.writeHead(response.statusCode, response.headers).flushHeaders()
      response.on('error', () => outgoing.destroy()).pipe(outgoing)
    })
    incoming.pipe(passed.on('error', () => outgoing.destroy()))
    outgoing.on('close', () => passed.destroy())
  })
  await start()
  return { url: proxy.url, requests, start, stop, close: () => stop().then(proxy.close) }
}
