// `npm run bench [-- TOPIC…]` runs every topic in this folder, or the named ones.
import { readdirSync } from 'node:fs'
import { cpus } from 'node:os'
import { Report } from './report.ts'

const SHARED = ['index', 'report', 'corpus']
const topics = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith('.ts'))
  .map((name) => name.slice(0, -3))
  .filter((name) => !SHARED.includes(name))

const chosen = process.argv.length > 2 ? process.argv.slice(2) : topics
const unknown = chosen.find((topic) => !topics.includes(topic))
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${topics.join(', ')}.`)

console.log(
  `${cpus().length} × ${cpus()[0].model}, Electron ${process.versions.electron}, Node ${process.versions.node}`,
)
const report = new Report()
for (const topic of chosen) {
  console.log(`\n${topic}`)
  await (await import(`./${topic}.ts`)).run(report)
}
console.log(report.missed.length ? `\nMissed: ${report.missed.join('; ')}` : '\nEvery goal was met.')
process.exit(report.missed.length ? 1 : 0)
