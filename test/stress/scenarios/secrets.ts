// 1,000 secrets, a quarter each from the environment, a .env file, the vault and generate_secret, with a real keyring.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { random } from '../../support/fakes.ts'
import { startKeyring } from '../../support/keyring.ts'
import { storedText } from '../driver.ts'
import { median } from '../rig.ts'

const ROUNDS = 9
const FORMS = [
  (value) => value,
  (value) => Buffer.from(value).toString('hex'),
  (value) => Buffer.from(value).toString('base64'),
  (value) => `${value.slice(0, 9)}\x1b[1m${value.slice(9)}`,
]

export async function run(rig) {
  const keyring = await startKeyring()
  try {
    await withKeyring(rig, keyring)
    await rig.sotto.stop()
  } finally {
    await keyring.close()
  }
}

async function withKeyring(rig, keyring) {
  const each = rig.scaled(250)
  const named = (prefix) => Array.from({ length: each }, (_, index) => [`${prefix}_${index}_TOKEN`, random(33)])
  const [inEnvironment, inFile, inVault] = ['ENV', 'FILE', 'VAULT'].map(named)
  const lasting = [...inEnvironment, ...inFile, ...inVault].map(([, value]) => value)
  const { sotto, driver, report } = await rig.launch({
    env: { ...keyring.env, ...Object.fromEntries(inEnvironment) },
    args: keyring.args,
    secrets: lasting,
    before: ({ workspace }) => writeFileSync(join(workspace, '.env'), inFile.map((pair) => pair.join('=')).join('\n')),
  })
  const chatId = await driver.newChat()
  const routes = driver.routes(chatId)

  let start = performance.now()
  for (const [name, value] of inVault) await sotto.call('known.add', { name, value, vault: true })
  report.figure('Adding one to the vault', (performance.now() - start) / each, 'ms')
  for (const { id } of await sotto.call('scrub.list')) await sotto.call('scrub.dismiss', { id })

  start = performance.now()
  for (let made = 0; made < each; made++) await routes.window('generate_secret', { label: `minted ${made}` })
  report.figure('Minting one while the others wait in the dialog', (performance.now() - start) / each, 'ms')
  const minted = []
  for (const { id } of await sotto.call('secrets.open')) {
    minted.push(sotto.plant(await sotto.call('secrets.reveal', { id })))
    await sotto.call('secrets.close', { id })
  }
  assert.equal(new Set(minted).size, each)

  /** Prints every value in every form, and resolves to the time that it took. */
  async function print(route, values) {
    const lines = values.flatMap((value) => FORMS.map((form) => form(value)))
    writeFileSync(join(sotto.workspace, 'all'), lines.map((text, line) => `${line}: ${text} .\n`).join(''))
    const start = performance.now()
    const { result } = await route('run_command', { command: 'cat all' })
    const time = performance.now() - start
    const stored = String(storedText(sotto, result.output_id)).replaceAll('\x1b[1m', '').replaceAll(']=', ']')
    assert.equal(stored, lines.map((_, line) => `${line}: [REDACTED] .\n`).join(''))
    return time
  }
  const times = []
  for (let round = 0; round < ROUNDS; round++) {
    times.push(await print(routes.window, [...lasting, ...minted]))
    await print(routes.agent, [...lasting, ...minted])
    await rig.sample()
  }
  report.figure('Secrets', lasting.length + minted.length, '')
  report.figure(`A command that prints each in ${FORMS.length} forms`, median(times), 'ms')
  report.figure('Longest stall of the main process', await driver.longestStall(), 'ms')

  // The command line doesn't open the vault.
  const { stdout } = await driver.commandLine(['run', '--', 'cat'], lasting.slice(0, 2 * each).join('\n'))
  assert.equal(
    stdout,
    Array(2 * each)
      .fill('[REDACTED]')
      .join('\n'),
  )

  await sotto.stop()
  await rig.start()
  const { entries } = await sotto.call('vault.list')
  assert.equal(entries.filter(({ state }) => state === 'stored').length, each)
  await print(routes.window, lasting)
}
