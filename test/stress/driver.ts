// Does in the app what a person and a model would, as fast as the app takes it.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import Sqlite from 'better-sqlite3'

const SOTTO = join(import.meta.dirname, '../../scripts/sotto.mjs')

export class Driver {
  #sotto
  /** The model's replies that are still to come, by the message that asks for them. */
  #scripts = new Map()

  constructor(sotto) {
    this.#sotto = sotto
    const reply = ({ messages, tools }) => {
      sotto.model.replies(reply)
      if (!tools?.length) return { text: 'A summary.' }
      const asked = messages.findLast(({ content }) => this.#scripts.has(content))
      return this.#scripts.get(asked?.content)?.shift() ?? { text: 'Done.' }
    }
    sotto.model.replies(reply)
  }

  /** To be called after each start of the app. */
  async attach() {
    await this.#sotto.page.evaluate(defineTurn)
    await this.#sotto.electron.evaluate(watchStalls)
  }

  /** The longest that the main process did not answer since the last call, in milliseconds. */
  longestStall() {
    return this.#sotto.electron.evaluate(() =>
      new Promise((resolve) => setImmediate(resolve)).then(globalThis.takeLongestStall),
    )
  }

  /** The first is the one that the window shows. */
  async newChat() {
    const { id: chatId } = await this.#sotto.call('chats.create', {})
    await this.#sotto.call('chats.rename', { chatId, title: 'Stress' })
    return chatId
  }

  /** Makes a call that starts a turn, and resolves to the turn's entries when it has ended. */
  turn(call, args) {
    // As JSON, since Playwright's own encoding is slow for large values and refuses deep ones.
    const done = this.#sotto.page.evaluate(([call, args]) => window.turn(call, args), [call, JSON.stringify(args)])
    return done.then(JSON.parse)
  }

  say(chatId, text) {
    return this.turn('chats.send', { chatId, text })
  }

  /** A message to which the model gives these replies, one a step. */
  script(...replies) {
    const message = `Do task ${this.#scripts.size}.`
    this.#scripts.set(message, replies)
    return message
  }

  /** Three ways to call a tool. Each resolves to `{ result, error }`, and the first two to the whole entry. */
  routes(chatId) {
    const toolEntry = (entries) => entries.find(({ kind }) => kind === 'tool')
    return {
      window: (name, args) =>
        this.turn('chats.runTool', { chatId, name, args }).then(toolEntry, ({ message }) => ({ error: message })),
      agent: (tool, args) => this.say(chatId, this.script({ tool, args, chunkSize: 65_536 })).then(toolEntry),
      'command line': async (name, args) => {
        const { stdout, stderr } = await this.commandLine(['call', name, '-'], JSON.stringify(args))
        return stdout ? { result: JSON.parse(stdout) } : { error: stderr }
      },
    }
  }

  commandLine(args, input = '') {
    const { env, workspace: cwd } = this.#sotto
    const { ELECTRON_OVERRIDE_DIST_PATH } = process.env
    const options = { cwd, env: { ...env, ELECTRON_OVERRIDE_DIST_PATH }, maxBuffer: Infinity }
    return new Promise((resolve) => {
      const child = execFile('node', [SOTTO, ...args], options, (_, stdout, stderr) => resolve({ stdout, stderr }))
      // It may end without reading all of its input.
      child.stdin.on('error', () => {}).end(input)
    })
  }
}

/** Reads the app's database behind its back. */
export function query({ home }, sql, ...parameters) {
  const db = new Sqlite(join(home, 'app.db'), { readonly: true })
  try {
    return db.prepare(sql).all(...parameters)
  } finally {
    db.close()
  }
}

export function storedText(sotto, id) {
  const blobs = query(sotto, 'SELECT data FROM output_blobs JOIN outputs USING (copy) WHERE id = ? ORDER BY start', id)
  return Buffer.concat(blobs.map(({ data }) => zstdDecompressSync(data)))
}

/** Runs in the page. */
function defineTurn() {
  const turns = new Map()
  window.sotto.listen((name, payload) => {
    if (name === 'chats.entry') turns.get(payload.chatId)?.entries.set(payload.id, payload)
    if (name === 'chats.changed' && payload.state === 'idle' && turns.get(payload.id)?.entries.size) {
      turns.get(payload.id).resolve()
    }
  })
  window.turn = async (call, json) => {
    const args = JSON.parse(json)
    const turn = { entries: new Map(), ...Promise.withResolvers() }
    turns.set(args.chatId, turn)
    const reply = await window.sotto.call(call, args)
    if (reply.ok) await turn.promise
    turns.delete(args.chatId)
    if (!reply.ok) throw new Error(reply.error)
    return JSON.stringify([...turn.entries.values()])
  }
}

/** Runs in the main process. Time spent waiting for a processor is left out, since that is other programs' doing. */
function watchStalls() {
  const { readFileSync } = process.getBuiltinModule('node:fs')
  const now = () => performance.now() - readFileSync('/proc/thread-self/schedstat', 'latin1').split(' ')[1] / 1e6
  let [last, longest] = [now(), 0]
  setInterval(() => {
    const before = last
    last = now()
    longest = Math.max(longest, last - before)
  }, 10)
  globalThis.takeLongestStall = () => {
    const taken = longest
    longest = 0
    return taken
  }
  return new Promise((resolve) => setImmediate(resolve))
}
