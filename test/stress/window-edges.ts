// The limits that only the window reaches, or that have nothing to do with who calls.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { random } from '../support/fakes.ts'
import { done, KiB, MiB, refused } from './edges.ts'
import { eventually } from './rig.ts'

export const WINDOW_EDGES = {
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

  async 'A diff of 1,000 lines, and 128 MiB for undo'({ sotto, driver, workspace }) {
    const { window } = driver.routes(await driver.newChat())
    const diffOf = async (lines) =>
      (await window('write_file', { path: `${lines} lines`, content: 'x\n'.repeat(lines) })).display.edit.diff.text
    assert.doesNotMatch(await diffOf(999), /not shown/)
    assert.match(await diffOf(1000), /not shown/)

    const edits = []
    const oldest = () => sotto.call('edits.state', edits[0])
    while (edits.length < 9) {
      if (edits.length > 0) assert.equal(await oldest(), 'undoable')
      writeFileSync(join(workspace, 'file'), 'old\n'.padEnd(16 * MiB, 'some line\n'))
      const { display } = await window('edit_file', { path: 'file', old_text: 'old', new_text: 'new' })
      edits.push({ undoId: display.edit.undoId })
    }
    assert.equal(await oldest(), 'gone')
  },

  async 'A search of 10 s'({ driver }) {
    const { window } = driver.routes(await driver.newChat())
    const { output_id } = await done(window('run_command', { command: `echo ${'a'.repeat(100)}!` }))
    await refused(window('search_output', { output_id, pattern: '^(a+)+\\1$' }), /too slow/)
  },

  async 'AGENTS.md of 64 KiB'({ sotto, driver, workspace }) {
    for (const extra of [0, 1]) {
      writeFileSync(join(workspace, 'AGENTS.md'), 'The end.'.padStart(64 * KiB + extra, 'A rule.\n'))
      await driver.say(await driver.newChat(), 'Hello')
      const { text } = sotto.model.requests.findLast(({ method }) => method === 'POST')
      assert.deepEqual([text.includes('The end.'), text.includes('It goes on.')], [extra === 0, extra === 1])
    }
  },

  async 'The newest 200 runs'({ sotto }) {
    for (let run = 0; run <= 200; run++) {
      const task = { tool: 'read_file', args: { path: String(run) } }
      await sotto.call('runs.setUp', { task, fingerprint: (await sotto.call('runs.review', { task })).fingerprint })
    }
    await eventually(async () => {
      const runs = await sotto.call('runs.list')
      assert.deepEqual([runs.length, runs.at(-1).args.path], [200, '1'])
    })
  },

  async 'A message of 64 MiB from an MCP server'({ sotto, driver }) {
    const sized = { command: 'node', args: [join(import.meta.dirname, 'server.mjs')] }
    await sotto.call('servers.add', { json: JSON.stringify({ mcpServers: { sized } }) })
    await eventually(async () => assert.equal((await sotto.call('servers.list'))[0].status, 'connected'))
    const { window } = driver.routes(await driver.newChat())
    assert.equal((await done(window('sized__answer', { bytes: 64 * MiB - 200 }))).complete, true)
    await refused(window('sized__answer', { bytes: 64 * MiB }), /maximum size of 67108864 bytes/)
    await done(window('sized__answer', { bytes: 10 }))
    await sotto.call('servers.remove', { id: 'sized' })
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
