import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { random } from '../../support/fakes.ts'
import { writePreset } from '../../support/http.ts'
import { testKernel } from '../../support/kernel.ts'

const good = { name: 'good', description: 'Grüße', tool: 'run_command', fixed: { command: 'echo hi' } }
const text = JSON.stringify(good, null, 2)
const bad = (fields) => JSON.stringify({ ...good, name: 'bad', ...fields })

async function setUp(files = {}, options) {
  const setup = await testKernel(options)
  for (const [file, content] of Object.entries(files)) writePreset(setup.home, content, file)
  const { presets } = setup.kernel
  await presets.load()
  return { ...setup, presets, own: () => presets.list().filter(({ bundled }) => !bundled) }
}

describe('loading', () => {
  test.each([
    ['{\n  "name": "x"\n  "tool": private }', 'The file is not valid JSON: comma expected at line 3, column 3.'],
    ['', 'The file is not valid JSON: value expected at line 1, column 1.'],
    ['['.repeat(200_000), 'nested'],
    [`"${'x'.repeat(1024 * 1024)}"`, 'larger than the limit of 1 MiB'],
    ['[]', 'expected object'],
    ['{"fixed": {},\n"fixed": {}}', 'has "fixed" twice, the second time at line 2.'],
    ['{“name”: “x”}', 'JSON needs straight double quotes.'],
    [Buffer.from(`\uFEFF${bad()}`, 'utf16le'), 'not UTF-8'],
    [Buffer.from(bad(), 'latin1'), 'not UTF-8'],
    [bad({ tool: undefined }), '$.tool: '],
    [bad({ outputMap: '$' }), 'Unrecognized key: "outputMap"'],
    [bad({ name: 'two words' }), '$.name: expected 1 to 64 letters'],
    [bad({ name: '2fa_code' }), 'starting with a letter'],
    [bad({ name: 'good' }), 'The name "good" is taken by a.json.'],
    [bad({ name: 'read_file' }), 'The name "read_file" is taken by a tool.'],
    [bad({ tool: 'nothing' }), 'There is no base tool named "nothing".'],
    [bad({ tool: 'good' }), 'Its base tool "good" is itself a preset.'],
    [bad({ tool: 'bad' }), 'Its base tool "bad" is itself a preset.'],
    [bad({ input_map: '{ a: ' }), 'input_map is not valid JSONata'],
    [bad({ output_schema: { type: 'text' } }), 'output_schema is not a valid JSON Schema'],
    [bad({ output_schema: { $ref: '#/$defs/a', $defs: { a: { $ref: '#/$defs/a' } } } }), 'leads back to itself'],
    [bad({ input_schema: { type: 'string' } }), 'expected "type": "object"'],
    [bad({ input_schema: { properties: { command: {} } } }), `"command" is fixed`],
    [bad({ save_as: '' }), 'A vault name is'],
  ])('broken file %# is named with its cause and disables only itself', async (content, cause) => {
    const { own, kernel } = await setUp({ 'a.json': text, 'b.json': content })
    expect(own()).toMatchObject([{ problem: undefined }, { file: 'b.json', problem: expect.stringContaining(cause) }])
    expect([kernel.presets.get('good'), kernel.tools.get('bad')]).toEqual([good, undefined])
  })

  test.each([
    ['a BOM', 'a.json', `\uFEFF${text}`],
    ['CRLF and blank lines', 'a.json', `\r\n${text.replaceAll('\n', '\r\n\r\n')}\r\n`],
    ['a comment and a trailing comma', 'a.json', `// mine\n${text.replace(/\n}$/, ',\n}')}`],
    ['capitals in its name', 'A.JSON', text],
  ])('a file with %s is read like a clean one', async (_what, file, content) => {
    expect((await setUp({ [file]: content })).presets.get('good')).toEqual(good)
  })

  test("other files and editors' drafts are ignored, and a folder is named", async () => {
    const { home, presets, own } = await setUp({ 'notes.txt': 'x', '.a.json': 'x', 'a.json~': 'x' })
    mkdirSync(join(home, 'presets', 'folder.json'))
    await presets.load()
    expect(own()).toMatchObject([{ file: 'folder.json', problem: 'It is not a regular file.' }])
  })

  test('a call to a broken preset says why it is disabled', async () => {
    const { call } = await setUp({ 'b.json': bad({ tool: 'nothing' }), 'c.json': '{' })
    expect((await call('bad')).error).toBe('The preset file b.json is disabled. There is no base tool named "nothing".')
    expect((await call('c')).error).toContain('The preset file c.json is disabled. The file is not valid JSON')
  })

  test('changes to the folder and to base tools are followed', async () => {
    const { home, kernel, own } = await setUp()
    writePreset(home, { ...good, tool: 'later' })
    await expect.poll(own, { timeout: 15_000 }).toMatchObject([{ problem: expect.stringContaining('later') }])
    kernel.tools.set('mcp:test', [{ name: 'later', description: '', schema: {}, run: () => {} }])
    expect(kernel.tools.get('good')).toBeDefined()
    rmSync(join(home, 'presets', 'good.json'))
    await expect.poll(() => kernel.tools.get('good'), { timeout: 15_000 }).toBeUndefined()
  })
})

describe('editing', () => {
  test('a preset is made, renamed and deleted, and its text is kept as written', async () => {
    const { presets, own, home, kernel } = await setUp()
    await presets.save(text)
    const [{ id }] = own()
    expect(await presets.read(id)).toBe(text)
    await presets.save(text.replace('"good"', '"better"'), id)
    expect([kernel.tools.get('good'), kernel.tools.get('better')?.name]).toEqual([undefined, 'better'])
    await expect(presets.save(text)).rejects.toThrow('already a file named good.json')
    await presets.delete(id)
    expect(readdirSync(join(home, 'presets'))).toEqual([])
  })

  test('a copy takes the place of a bundled preset until it is deleted, also when it is broken', async () => {
    const { presets, own, kernel, home } = await setUp()
    const name = 'telegram_send_message'
    const { id } = presets.list().find(({ preset }) => preset.name === name)
    await presets.save((await presets.read(id)).replace('Sends', 'Posts'), id)
    expect(kernel.tools.get(name).description).toMatch(/^Posts/)
    writePreset(home, '{', `${name}.json`)
    await presets.load()
    expect(kernel.tools.get(name)).toBeUndefined()
    await presets.delete(own()[0].id)
    expect(kernel.tools.get(name).description).toMatch(/^Sends/)
    await expect(presets.delete(id)).rejects.toThrow("can't be deleted")
  })

  test('a secret in a file is never shown, saved, or saved over with its marker', async () => {
    const token = random(24)
    const withToken = text.replace('hi', token)
    const { presets, own, home } = await setUp({ 'a.json': withToken }, { env: { API_TOKEN: token } })
    const [{ id }] = own()
    const shown = await presets.read(id)
    expect(shown).toContain('echo [REDACTED]')
    await expect(presets.save(shown, id)).rejects.toThrow('not the real value')
    await expect(presets.save(withToken, id)).rejects.toThrow('holds a secret (API_TOKEN)')
    await expect(presets.save('{', id)).rejects.toThrow('not valid JSON')
    expect(readFileSync(join(home, 'presets', 'a.json'), 'utf8')).toBe(withToken)
  })

  test('only a listed file can be read', async () => {
    await expect((await setUp()).presets.read('own/../app.db')).rejects.toThrow('no longer there')
  })
})
