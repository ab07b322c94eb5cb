import { randomBytes } from 'node:crypto'
import { expect, test } from 'vitest'
import { findLeaks } from './audit.ts'
import { random } from './fakes.ts'

test('the audit finds one of many secrets, at either end and encoded', () => {
  const secrets = Array.from({ length: 200 }, () => random(32))
  const noise = randomBytes(20_000).toString('base64')
  const places = {
    start: secrets[0].slice(-16) + noise,
    end: noise + secrets[199].slice(-16),
    hex: noise + Buffer.from(secrets[77]).toString('hex') + noise,
    clean: noise,
  }
  const surfaces = Object.entries(places).map(([place, content]) => ({ place, content }))
  expect(findLeaks(secrets, surfaces)).toEqual(['start', 'end', 'hex'])
})
