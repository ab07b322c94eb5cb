// `npm run stress [-- NAME… --share=0.1 --seed=7]` runs every scenario, or the named ones, at a share of the full counts.
import { readdirSync } from 'node:fs'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { Report } from '../bench/report.ts'
import { Rig } from './rig.ts'

if (process.platform !== 'linux') throw new Error('The stress tests watch processes through /proc, so they need Linux.')

const options = { share: { type: 'string', default: '1' }, seed: { type: 'string', default: '1' } }
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const scenarios = readdirSync(join(import.meta.dirname, 'scenarios')).map((file) => file.slice(0, -3))
const unknown = positionals.find((name) => !scenarios.includes(name))
if (unknown) throw new Error(`There is no scenario "${unknown}". There are: ${scenarios.join(', ')}.`)

console.log(`${cpus().length} × ${cpus()[0].model}, Electron ${process.versions.electron}, seed ${values.seed}`)
const failed = []
for (const name of positionals.length > 0 ? positionals : scenarios) {
  console.log(`\n${name}`)
  const report = new Report()
  const rig = new Rig({ report, share: Number(values.share), seed: Number(values.seed) })
  try {
    await rig.run((await import(`./scenarios/${name}.ts`)).run)
    if (report.missed.length > 0) failed.push(name)
  } catch (error) {
    console.error(error)
    failed.push(name)
  }
}
console.log(failed.length > 0 ? `\nFailed: ${failed.join(', ')}` : '\nEvery scenario passed.')
process.exit(failed.length > 0 ? 1 : 0)
