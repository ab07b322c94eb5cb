import { expect, test } from 'vitest'
import { maskUrlsInText, maskUserinfo } from '../../src-main/logging/urls.ts'
import { random } from '../support/fakes.ts'

test.for([
  ['https://me:pw@host/a?b=c', 'https://***@host/a?b=c'],
  ['https://token@host', 'https://***@host'],
  [`postgres://me:${random(4)}@#?@[::1]:5432/db`, 'postgres://***@[::1]:5432/db'],
  ['https://host/@scope/name', 'https://host/@scope/name'],
  ['not a url', 'not a url'],
])('maskUserinfo(%s)', ([url, masked]) => {
  expect(maskUserinfo(url)).toBe(masked)
})

test.for([
  ['GET https://me:pw@host/a?b=c&d=e=f&empty=&flag failed', 'GET https://***@host/a?b=***&d=***&empty=&flag failed'],
  ['(see "http://a/?x=1", or wss://b?y=2).', '(see "http://a/?x=***", or wss://b?y=***).'],
  ['https://host/back#access_token=abc&state=1', 'https://host/back#access_token=***&state=***'],
  ['https://host/a?b=[REDACTED]', 'https://host/a?b=***'],
  ['https://host/a=b#part and x=1?y=2', 'https://host/a=b#part and x=1?y=2'],
  ['://...', '://...'],
])('maskUrlsInText(%s)', ([text, masked]) => {
  expect(maskUrlsInText(text)).toBe(masked)
  expect(maskUrlsInText(masked)).toBe(masked)
})
