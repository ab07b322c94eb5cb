// The limits of the tools. Each edge gets `call(tool, args)`, and tries its limit from just inside and just past it.
import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { random } from '../support/fakes.ts'

export const KiB = 1024
export const MiB = 1024 * KiB

const nested = (levels) => (levels === 0 ? 1 : [nested(levels - 1)])
const jsonBytes = (value) => Buffer.byteLength(JSON.stringify(value))

export async function done(calling) {
  const { result, error } = await calling
  assert.equal(error, undefined)
  return result
}

export async function refused(calling, cause) {
  assert.match((await calling).error ?? 'It was not refused.', cause)
}

const text = (length) => `$pad("", ${8 * MiB}) & $pad("", ${length - 8 * MiB})`
const preset = (name, output_map) => ({
  name,
  description: name,
  tool: 'list_files',
  fixed: { glob: 'none' },
  output_map,
})
export const PRESETS = [
  preset('inside', `{ "made": $exists(${text(16 * MiB - 100)}) }`),
  preset('past', `{ "made": $exists(${text(16 * MiB + 1)}) }`),
  preset('endless', '($again := function() { $again() }; $again())'),
  { name: 'fetch', description: 'fetch', tool: 'http_request' },
]

/** They hold through the window, the agent and the command line. `url` is the scenario's own server. */
export const EDGES = {
  async 'Arguments of 1 MiB'(call) {
    const inside = { command: `${'#'.repeat(MiB - 30)}\necho end` }
    assert.equal((await done(call('run_command', inside))).output, 'end\n')
    await refused(call('run_command', { command: '#'.repeat(MiB) }), /limit of 1 MiB/)
  },

  async 'Arguments of 64 levels'(call, { url }) {
    assert.equal((await done(call('http_request', { url: `${url}/bytes/1`, json: nested(63) }))).ok, true)
    for (const levels of [64, 900]) await refused(call('http_request', { url, json: nested(levels) }), /64 levels/)
  },

  async 'A timeout of an hour'(call) {
    await done(call('run_command', { command: 'true', timeout_seconds: 3600 }))
    await refused(call('run_command', { command: 'true', timeout_seconds: 3601 }), /3600/)
    // It ends in a character that starts no known value, or the cut would rightly end in a marker.
    const result = await done(call('run_command', { command: 'echo kept¶; sleep 600', timeout_seconds: 2 }))
    assert.deepEqual([result.timed_out, result.output], [true, 'kept¶\n'])
  },

  async 'A result of 24 KiB, pages of 20 KiB and 100 matches'(call) {
    const result = await done(call('run_command', { command: `yes '"é\\' | head -n 100000` }))
    const { output_id } = result
    const page = await done(call('read_output', { output_id, limit: 20 * KiB + 1 }))
    const found = await done(call('search_output', { output_id, pattern: 'é' }))
    const wide = await done(call('search_output', { output_id, pattern: 'é', context: 21, skip: 30 }))
    for (const each of [result, page, found, wide]) assert(jsonBytes(each) <= 24 * KiB)
    assert.deepEqual([page.has_more, found.matches.length, found.total_matches], [true, 100, 100_000])
    assert.equal(wide.matches[0].before.length, 20)
  },

  async 'A secret output of 1 MiB, with 16 MiB of stderr'(call) {
    const print = (size) => ({
      command: `head -c ${MiB} /dev/urandom | base64 -w0 | head -c ${size}`,
      secret_output: true,
    })
    assert.equal((await done(call('run_command', print(MiB)))).exit_code, 0)
    const past = await done(call('run_command', { ...print(MiB + 1), command: `${print(MiB + 1).command}; sleep 600` }))
    assert.deepEqual([past.stopped, past.output], [true, ''])
    const log = (size, then) => ({ command: `yes 'some line' | head -c ${size} >&2; ${then}`, secret_output: true })
    assert.equal((await done(call('run_command', log(16 * MiB, 'true')))).complete, true)
    assert.equal((await done(call('run_command', log(16 * MiB + 1, 'sleep 600')))).stopped, true)
  },

  async 'A file to change of 16 MiB, and 10,000 replacements'(call, { workspace }) {
    const edit = (text) => {
      writeFileSync(join(workspace, 'file'), text)
      return call('edit_file', { path: 'file', old_text: 'old', new_text: 'new', replace_all: true })
    }
    const sized = (size) => 'old\n'.padEnd(size, 'some line\n')
    assert.equal((await done(edit(sized(16 * MiB)))).replacements, 1)
    await refused(edit(sized(16 * MiB + 1)), /16 MiB/)
    assert.equal((await done(edit('old\n'.repeat(10_000)))).replacements, 10_000)
    await refused(edit('old\n'.repeat(10_001)), /10,?000/)
    assert.equal(readFileSync(join(workspace, 'file'), 'utf8'), 'old\n'.repeat(10_001))
  },

  async 'A listing of 1,000 names, and 200 matches'(call, { workspace }) {
    for (const extra of [0, 1]) {
      const path = `many${extra}`
      mkdirSync(join(workspace, path), { recursive: true })
      for (let file = 0; file < 1000 + extra; file++) {
        writeFileSync(join(workspace, path, String(file)), file < 200 + extra ? 'needle' : '')
      }
      const listed = await done(call('list_files', { path }))
      const found = await done(call('search_files', { path, pattern: 'needle' }))
      assert.deepEqual([listed.files.length, listed.has_more], [1000, extra > 0])
      assert.deepEqual([found.matches.length, found.has_more], [200, extra > 0])
    }
  },

  async 'A response of 100 MiB, 10 redirects and a timeout of 300 s'(call, { url }) {
    for (const extra of [0, 1]) {
      const result = await done(
        call('http_request', { url: `${url}/bytes/${100 * MiB + extra}`, timeout_seconds: 300 }),
      )
      // A body that is cut in what could be the start of a secret ends in a marker.
      assert(result.total_bytes >= 100 * MiB && result.total_bytes <= 100 * MiB + 10 * extra)
      assert.equal(result.complete, extra === 0)
    }
    assert.equal((await done(call('http_request', { url: `${url}/redirects/10` }))).ok, true)
    await refused(call('http_request', { url: `${url}/redirects/11` }), /10 times/)
    await refused(call('http_request', { url, timeout_seconds: 301 }), /300/)
  },

  async "A map's 2 s and 16 MiB"(call) {
    assert.deepEqual(await done(call('inside', {})), { made: true })
    await refused(call('past', {}), /16 MiB/)
    await refused(call('endless', {}), /time limit of 2 s/)
  },

  async 'A JSON body of 1 MiB, as the result of a preset'(call, { url }) {
    const inside = await done(call('fetch', { url: `${url}/json/${MiB}` }))
    assert(inside.json?.length > 10_000 || (inside.complete && inside.total_lines > 10_000))
    const past = await done(call('fetch', { url: `${url}/json/${MiB + 1}` }))
    assert.deepEqual([past.json, past.total_bytes], [undefined, MiB + 1])
  },
}

/** These need a chat that lasts. */
export const CHAT_EDGES = {
  async '8 shells, and a line of input of 4,095 bytes'(call) {
    const shells = []
    while (shells.length < 8) shells.push((await done(call('run_command', { command: 'true', shell: 'new' }))).shell)
    await refused(call('run_command', { command: 'true', shell: 'new' }), new RegExp(shells.join(', ')))
    const reading = {
      command: 'read -r line; echo "got $(printf %s "$line" | wc -c)"',
      shell: shells[0],
      background: true,
    }
    const { output_id } = await done(call('run_command', reading))
    await refused(call('send_input', { output_id, text: 'x'.repeat(4096) }), /4095 bytes/)
    assert.match((await done(call('send_input', { output_id, text: 'x'.repeat(4095) }))).output, /got 4095/)
    for (const shell of shells) await done(call('stop_command', { shell }))
  },

  async '50 detected values held in a turn'(call, { workspace, sotto }) {
    const tokens = Array.from({ length: 51 }, () => sotto.plant(`ghp_${random(36)}`))
    writeFileSync(join(workspace, 'tokens'), tokens.join('\n'))
    const { output_id: id } = await done(call('run_command', { command: 'cat tokens' }))
    const { rows } = await sotto.call('outputs.rows', { id, offset: 0, reach: 100 })
    const held = rows.map(({ marks }) => marks[0].claim !== null)
    assert.deepEqual(held, [...Array(50).fill(true), false])
  },
}
