// Runs the examples in the manual as they stand.
import { verify } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { random } from '../support/fakes.ts'
import { startServer, writePreset } from '../support/http.ts'
import { testKernel } from '../support/kernel.ts'
import { tempFolder } from '../support/temp.ts'

const ROOT = join(import.meta.dirname, '../..')
const example = (page) => readFileSync(join(ROOT, 'docs', page), 'utf8').match(/```\w+\n(.*?)```/s)[1]

async function withExampleTools(options) {
  // Its imports are those of a file in src-main/tools.
  const source = example('writing-a-tool.md')
    .replace(/from '(\..*)'/g, (_, path) => `from ${JSON.stringify(join(ROOT, 'src-main/tools', path))}`)
    .replace("'zod'", JSON.stringify(join(ROOT, 'node_modules/zod/index.js')))
  const path = join(tempFolder(), 'example.ts')
  writeFileSync(path, source)
  const setup = await testKernel(options)
  const makers = Object.values(await import(path))
  setup.kernel.tools.set(
    'example',
    makers.map((make) => make()),
  )
  return setup
}

test('a model makes a key and signs with it, and never sees it', async () => {
  const { call, asked } = await withExampleTools({ by: 'agent' })
  const made = await call('create_signing_key', { label: 'release key' })
  expect(made.result.private_key).toBe('[secret]')
  const { result } = await call('sign_text', { text: 'v1', private_key: { $secret: made.secrets[0].handle } })
  const publicKey = { key: made.result.public_key, format: 'jwk' }
  expect(verify(null, Buffer.from('v1'), publicKey, Buffer.from(result.signature, 'hex'))).toBe(true)
  expect(asked).toEqual([{ kind: 'secret', name: 'release key', destination: 'sign_text, as $.private_key' }])
})

test('the command line gets the key, and an MCP client is refused', async () => {
  const { call } = await withExampleTools({ by: 'cli' })
  const { revealed } = await call('create_signing_key', { label: 'key' }, {}, { reveal: true })
  expect(revealed.private_key).toContain('BEGIN PRIVATE KEY')
  expect((await call('create_signing_key', { label: 'key' }, { by: 'mcp' })).error).toContain('refused before it ran')
})

test('the example preset maps a response that is too large for a model', async () => {
  const server = await startServer(() => [200, [{ title: 'Slow', body: 'words '.repeat(20_000) }]])
  onTestFinished(server.close)
  const token = random(24)
  const { call, home, kernel } = await testKernel({ env: { GITHUB_TOKEN: token } })
  writePreset(home, example('presets.md').replace('https://api.github.com', server.url), 'example.json')
  await kernel.presets.load()
  expect((await call('open_issues', { repo: 'a/b' })).result).toEqual(['Slow'])
  expect(server.requests).toMatchObject([{ url: '/repos/a/b/issues', headers: { authorization: `Bearer ${token}` } }])
})
