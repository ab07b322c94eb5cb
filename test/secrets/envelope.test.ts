import { once } from 'node:events'
import { format, inspect } from 'node:util'
import { serialize } from 'node:v8'
import { Worker } from 'node:worker_threads'
import { describe, expect, onTestFinished, test } from 'vitest'
import { SecretValue, watchEnvelopes } from '../../src-main/secrets/envelope.ts'
import { random } from '../support/fakes.ts'

const value = random(32)
const secret = new SecretValue(value, 'API key')

function thrownBy(work) {
  try {
    work()
  } catch (error) {
    return error
  }
  throw new Error('Nothing was thrown.')
}

test('reveal() gives the value, and every way to print gives the placeholder', () => {
  expect(secret.reveal()).toBe(value)
  const printed = [String(secret), `${secret}`, ''.concat(secret), inspect(secret), format('%s', secret)]
  expect(new Set(printed)).toEqual(new Set(['SecretValue([secret])']))
  expect(inspect({ deep: [secret] }, { showHidden: true, customInspect: false, getters: true })).not.toContain(value)
})

test('spread and reflection show nothing of the value or the label', () => {
  const seen = [{ ...secret }, Object.entries(secret), Object.getOwnPropertyDescriptors(secret)]
  expect(inspect(seen, { depth: null, showHidden: true })).not.toMatch(new RegExp(`${value}|API key`))
})

test('equality is identity', () => {
  expect(new Set([secret, secret, new SecretValue(value, 'API key')]).size).toBe(2)
})

test('a watcher sees each envelope as it is made, until it stops', () => {
  const seen = []
  const stop = watchEnvelopes((each) => seen.push(each.reveal()))
  new SecretValue('first')
  stop()
  new SecretValue('second')
  expect(seen).toEqual(['first'])
})

describe.each([
  ['alone', secret],
  ['in a list in an object', { a: [1, { b: secret }] }],
  ['200 levels down', Array.from({ length: 200 }).reduce((inner) => ({ inner }), secret)],
  ['as a spread copy', { copy: { ...secret } }],
])('an envelope %s', (_where, data) => {
  test('makes JSON.stringify throw a TypeError that holds no value', () => {
    const error = thrownBy(() => JSON.stringify(data))
    expect(error).toBeInstanceOf(TypeError)
    expect(inspect(error)).not.toContain(value)
  })

  test('cannot be cloned or sent to a worker', async () => {
    const worker = new Worker('require("node:worker_threads").parentPort.once("message", () => {})', { eval: true })
    onTestFinished(() => worker.terminate())
    await once(worker, 'online')
    const sends = [structuredClone, serialize, (each) => worker.postMessage(each)]
    for (const send of [...sends, (workerData) => new Worker('', { eval: true, workerData })]) {
      const error = thrownBy(() => send(data))
      expect(error.message).toMatch(/could not be cloned/)
      expect(inspect(error)).not.toContain(value)
    }
  })
})

test('structured clone also refuses one in a map, a set or the cause of an error', () => {
  for (const data of [new Map([['key', secret]]), new Set([secret]), new Error('It failed.', { cause: secret })]) {
    expect(() => structuredClone(data)).toThrow(/could not be cloned/)
  }
})
