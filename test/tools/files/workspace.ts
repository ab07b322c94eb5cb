import { generateKeyPairSync } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { random } from '../../support/fakes.ts'
import { testKernel } from '../../support/kernel.ts'

export function privateKey() {
  return generateKeyPairSync('ec', { namedCurve: 'P-521' }).privateKey.export({ type: 'pkcs8', format: 'pem' })
}

/** A kernel whose caller is a model that has seen a marker, with `key` known as API_TOKEN and `files(key)` written. */
export async function workspaceWith(files = () => ({}), options = {}) {
  const key = random(40)
  const test = await testKernel({ by: 'agent', env: { API_TOKEN: key }, ...options })
  test.caller.sawPlaceholder = true
  const write = (name, content) => {
    mkdirSync(dirname(join(test.workspace, name)), { recursive: true })
    writeFileSync(join(test.workspace, name), content)
  }
  for (const [name, content] of Object.entries(files(key))) write(name, content)
  const read = (name, encoding = 'utf8') => readFileSync(join(test.workspace, name), encoding)
  const edit = (path, old_text, new_text, more) => test.call('edit_file', { path, old_text, new_text, ...more })
  return { ...test, key, write, read, edit }
}
