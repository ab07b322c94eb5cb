import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto'
import { onTestFinished } from 'vitest'
import { SecretValue } from '../../src-main/secrets/envelope.ts'
import { SecretScope } from '../../src-main/secrets/scope.ts'
import { openKernel } from '../../src-main/tools/kernel.ts'
import { Denied } from '../../src-main/tools/tool.ts'
import { tempFolder } from './temp.ts'

/** Stands in for the system's keyring, which only a windowed Electron can reach. test/e2e tries the real one. */
export function testKeyring(lasting = true) {
  const key = randomBytes(32)
  return {
    lasting,
    encrypt(text) {
      const iv = randomBytes(12)
      const cipher = createCipheriv('aes-256-gcm', key, iv)
      const sealed = Buffer.concat([cipher.update(text), cipher.final()])
      return Buffer.concat([iv, cipher.getAuthTag(), sealed])
    },
    decrypt(bytes) {
      const cipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, 12)).setAuthTag(bytes.subarray(12, 28))
      return Buffer.concat([cipher.update(bytes.subarray(28)), cipher.final()]).toString()
    },
  }
}

/**
 * A real kernel in empty folders, closed when the test ends, and one caller of its tools.
 * `approve(permissions)` says whether to allow; `answer(question, sensitive)` gives what the person types.
 */
export async function testKernel(options = {}) {
  const { by = 'person', approve = () => true, answer, home = tempFolder(), workspace = tempFolder() } = options
  const windowless = by === 'cli' || by === 'mcp'
  const keyring = options.keyring ?? (windowless ? undefined : testKeyring())
  const userHome = options.env?.HOME ?? tempFolder()
  const env = { PATH: process.env.PATH, SHELL: '/bin/bash', LANG: 'C.UTF-8', HOME: userHome, ...options.env }
  const events = []
  const emit = (name, payload) => events.push({ name, payload: structuredClone(payload) })
  const kernel = await openKernel({ home, database: windowless ? 'cli' : 'app', env, emit, keyring })
  let closing
  const close = () => (closing ??= kernel.close())
  onTestFinished(close)

  const asked = []
  const shown = []
  const controller = new AbortController()
  const caller = {
    by,
    chatId: 'chat',
    workspace,
    signal: controller.signal,
    secrets: new SecretScope({ ...kernel, live: by === 'agent' || by === 'person' }),
    sawPlaceholder: false,
    async approve(...permissions) {
      asked.push(...permissions)
      if (!(await approve(permissions))) throw new Denied('The person denied this call.')
    },
    async ask(question, sensitive) {
      const text = await answer(question, sensitive)
      return sensitive ? new SecretValue(text, question) : text
    },
    show: (display) => shown.push(display),
  }
  /** `changes` replaces parts of the caller for this call, and `callOptions` goes to the registry. */
  const call = (name, args = {}, changes = {}, callOptions = {}) =>
    kernel.tools.call(name, args, { ...caller, ...changes }, callOptions)
  const stop = () => controller.abort()
  return { kernel, keyring, caller, call, stop, close, home, workspace, userHome, asked, shown, events }
}
