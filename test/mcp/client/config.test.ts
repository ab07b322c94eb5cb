import { expect, test } from 'vitest'
import { parseServers } from '../../../src-main/mcp/client/config.ts'

const entry = '"a": { "command": "npx", "args": ["-y", "x"], "env": { "PORT": "80" } }'
const launch = { transport: 'stdio', command: 'npx', args: ['-y', 'x'], env: { PORT: '80' } }

test.each([
  ['the usual file', `{ "theme": {}, "mcpServers": { ${entry} } }`],
  ['a BOM and CRLF', `\ufeff{\r\n"mcpServers": {\r\n${entry}\r\n}}\r\n`],
  ['comments and trailing commas', `// mine\n{ "mcpServers": { /* one */ ${entry}, }, }`],
  ["VS Code's mcp.json", `{ "inputs": [], "servers": { ${entry} } }`],
  ["VS Code's settings", `{ "editor.tabSize": 2, "mcp": { "servers": { ${entry} } } }`],
  ["Zed's settings", `{ "context_servers": { ${entry} } }`],
  ['only the servers', `{ ${entry} }`],
  ['an entry without braces', `${entry},`],
  ['a code fence', `\`\`\`json\n"mcpServers": { ${entry} }\n\`\`\``],
  [
    'other letter case, numbers and nulls',
    '{"MCPServers":{"a":{"Command":"npx","Args":["-y","x"],"Env":{"PORT":80},"cwd":null}}}',
  ],
  ['a whole command line', '{ "a": { "command": "npx -y x", "env": { "PORT": "80" }, "autoApprove": [] } }'],
])('reads %s', (_form, json) => {
  expect(parseServers(json)).toEqual([{ name: 'a', enabled: true, launch }])
})

test.each([
  [{ serverUrl: 'https://a/mcp' }, { transport: 'http', url: 'https://a/mcp' }],
  [{ type: 'SSE', url: 'https://a/sse' }, { transport: 'sse' }],
  [{ command: '/My Programs/server' }, { command: '/My Programs/server', args: [] }],
  [{ command: 'x', timeout: 30 }, { timeoutSeconds: 30 }],
  [{ command: 'x', timeout: 30_000 }, { timeoutSeconds: 30 }],
])('reads %j', (server, expected) => {
  expect(parseServers(JSON.stringify({ a: server }))[0].launch).toMatchObject(expected)
})

test.each([
  ['[]', 'must be a JSON object'],
  ['{ "mcpServers": {} }', 'has no servers'],
  ['{ "mcpServers": [] }', 'must be an object with an entry'],
  ['{ "command": "x" }', 'needs a name'],
  ['{\n"a": { "command": "x"\n"args": [] } }', 'comma expected at line 3'],
  ['{ “a”: {} }', 'straight double quotes'],
  ['{ "a": { "command": "C:\\Users" } }', 'invalid escape character'],
  [`{ ${entry},\n${entry} }`, '"a" twice, the second time at line 2'],
  ['{ "mcpServers": { "a": { "comand": "x" } } }', 'Server "a": it needs a "command" or a "url"'],
  ['{ "a": { "command": "x", "args": "-y" } }', 'Server "a": "args" must be a list'],
  ['{ "a": { "command": "x", "envFile": ".env" } }', 'is not supported'],
  ['{ "a": { "url": "file:///x" } }', 'must start with http'],
  [`{ "a": { "command": "x", "env": { "A": "\${input:key}" } } }`, 'no value for'],
  ['['.repeat(100_000), 'nested deeper'],
  [' '.repeat(2 << 20), '1 MiB'],
])('refuses bad configuration %#', (json, cause) => {
  expect(() => parseServers(json)).toThrow(cause)
})
