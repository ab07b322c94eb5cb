import fc from 'fast-check'
import { expect, test } from 'vitest'
import { serverId, toolName } from '../../../src-main/mcp/client/names.ts'

test('keeps a name that is fine as it is', () => {
  expect(toolName(serverId('github', []), 'create-issue')).toBe('github__create-issue')
  expect(serverId('Café server', ['Cafe_server'])).toBe('Cafe_server2')
})

test('any tools of any servers get distinct names that every provider takes', () => {
  const name = fc.string({
    unit: fc.constantFrom('a', '1', '_', '.', ' ', '中', 'x'.repeat(40)),
    minLength: 1,
    maxLength: 4,
  })
  const property = fc.property(fc.uniqueArray(name), fc.uniqueArray(name), (servers, tools) => {
    const ids = []
    for (const server of servers) ids.push(serverId(server, ids))
    const names = ids.flatMap((id) => tools.map((tool) => toolName(id, tool)))
    expect(new Set(names).size).toBe(servers.length * tools.length)
    expect(names.filter((each) => !/^[a-zA-Z][\w-]{0,63}$/.test(each))).toEqual([])
  })
  fc.assert(property, { seed: 1 })
})
